seed: 5
batch: "1:4"
tables:
  people:
    rows: 30
    changes: {insert: 10%, update: 20%, columns: [last, tier, tags]}
    columns:
      id: {type: int, max: 999, unique: true}
      last: {person: last_name}
      email: {person: email}
      tier: {values: [a, b, c], nulls: 10%}
      tags: {type: array, size: {min: 0, max: 2}, of: {type: int, max: 99}}
      joined: {type: date, min: 2024-01-01, max: 2024-12-31, sorted: true}
      written: {expr: last_batch()}
  orders:
    rows: 40
    changes: {insert: 5%, update: 0.5%, delete: 5%, columns: [buyer]}
    columns:
      id: {type: long, sequence: true}
      buyer: {references: people.id, distribution: zipf}
      seller: {references: people.id, clustered: true}
      tier: {expr: buyer.tier}
      total: {expr: sum(lines.amount)}
  lines:
    rows: {per: orders, min: 0, max: 3}
    changes: {update: 60%, delete: 3%}
    columns:
      order: {references: orders.id}
      amount: {type: int, max: 99}
