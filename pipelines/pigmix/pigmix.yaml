# yaml-language-server: $schema=../../docs/spec.schema.json
# PigMix's two generated tables. The full benchmark has 625M rows of page_views: --rows page_views=625M.
format: pig
tables:
  page_views:
    rows: 10M
    columns:
      user: {colspec: "s:20:1600000:z:7"}
      action: {colspec: "i:1:2:u:0"}
      timespent: {colspec: "i:1:20:z:0"}
      query_term: {colspec: "s:10:1800000:z:20"}
      ip_addr: {colspec: "l:1:1000000:z:0"}
      timestamp: {colspec: "l:1:86400:z:0"}
      estimated_revenue: {colspec: "d:1:100000:z:5"}
      page_info: {colspec: "m:10:1:z:0"}
      page_links: {colspec: "bm:10:1:z:20"}

  widerow:
    rows: 10M
    columns:
      user: {colspec: "s:20:10000:z:0"}
      c: {colspec: "i:1:10000:u:0", repeat: 500}
