# yaml-language-server: $schema=../../docs/spec.schema.json
# A week of a web server's log and of its firewall's, each in timestamp order.
seed: 3
tables:
  web_log:
    rows: 20M
    columns:
      timestamp: {type: timestamp, min: 2024-03-04, max: 2024-03-10T23:59:59Z, sorted: true}
      section: {values: [products, blog, help, account], weights: [6, 3, 2, 1], hidden: true}
      page: {type: int, min: 1, max: 50000, distribution: zipf, shuffle: true, hidden: true}
      url: {template: "/{section}/{page}.html"}
      ip_address: {faker: internet.publicIpV4Address, distribution: {type: zipf, exponent: 0.8}}
      size: {type: int, min: 200, max: 5M, distribution: {type: lognormal, median: 12K, sigma: 1.2}}

  # Each entry is about one request, so it has that request's time and address.
  firewall_log:
    rows: 2M
    columns:
      timestamp: {references: web_log.timestamp, sorted: true}
      ip_address: {references: web_log.ip_address, follows: timestamp}
      status: {values: [allowed, blocked, challenged], weights: [90, 7, 3]}
