tables:
  campaigns: {rows: 2000, columns: {id: {type: int, min: 1, sequence: true}}}
  clicks:
    rows: 30M
    columns:
      clicked: {type: timestamp, min: 2024-06-01, max: 2024-06-30, step: 1ms, sorted: true}
      visitor: {type: long, cardinality: 20M}
      campaign: {references: campaigns.id, distribution: zipf}
      page: {type: int, min: 1, max: 5000, distribution: zipf, hidden: true}
      url: {template: "https://shop.example.com/p/{page}?c={campaign}"}
      device:
        type: struct
        fields:
          kind: {values: [phone, desktop, tablet], weights: [6, 3, 1]}
          width: {values: [360, 390, 768, 1280, 1920]}
      segments: {type: array, size: {min: 0, max: 3}, of: {type: int, max: 199}}
      bid: {type: double, max: 20, step: 0.0001, distribution: {type: exponential, mean: 0.8}}
      tier: {expr: "CASE WHEN bid > 2 THEN 'high' WHEN bid > 0.5 THEN 'mid' ELSE 'low' END"}
