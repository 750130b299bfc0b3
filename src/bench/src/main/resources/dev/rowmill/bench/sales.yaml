tables:
  customers: {rows: 2M, columns: {id: {type: long, min: 1, sequence: true}}}
  sales:
    rows: 30M
    columns:
      id: {type: long, min: 1, sequence: true}
      customer: {references: customers.id, distribution: zipf, shuffle: true}
      placed: {type: timestamp, min: 2023-01-01, max: 2023-12-31T23:59:59, sorted: true}
      shipped: {after: placed, min: 1h, max: 5d, nulls: 5%}
      status: {values: [delivered, shipped, returned, cancelled], weights: [80, 12, 5, 3]}
      quantity: {type: int, min: 1, max: 20}
      price: {type: decimal, precision: 7, scale: 2, min: 1, max: 2000}
      discount: {expr: "CASE WHEN quantity >= 10 THEN CAST(price * 0.1 AS decimal(7, 2)) ELSE 0 END"}
      reference: {template: "ORD-{id}-{customer}"}
      day: {expr: CAST(placed AS date)}
      due: {type: date, min: 2023-01-01, max: 2023-12-31}
