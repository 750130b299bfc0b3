# yaml-language-server: $schema=../../docs/spec.schema.json
tables:
  customers:
    rows: 100K
    changes: {insert: 1%, update: 4%, columns: [tier, city]}
    columns:
      id: {type: long, min: 1, sequence: true}
      name: {person: full_name}
      tier: {values: [bronze, silver, gold], weights: [6, 3, 1]}
      city: {values: [Lagos, Lima, Oslo, Pune]}
  orders:
    rows: 1M
    changes: {insert: 2%, update: 3%, delete: 0.5%, columns: [status]}
    columns:
      id: {type: long, min: 1, sequence: true}
      customer: {references: customers.id, distribution: zipf}
      ship_to: {expr: customer.city}
      placed: {type: date, min: 2024-01-01, max: 2024-12-31, sorted: true}
      status: {values: [open, paid, shipped]}
      total: {expr: sum(lines.amount)}
  lines:
    rows: {per: orders, min: 1, max: 4}
    changes: {update: 0.5%, columns: [amount]}
    columns:
      order_id: {references: orders.id}
      line: {position: true}
      amount: {type: "decimal(6, 2)", min: 1, max: 500}
