tables:
  accounts:
    rows: 100M
    changes: {insert: 0.5%, update: 4%, delete: 0.5%, columns: [tier, city, balance]}
    columns: &columns
      id: {type: long, min: 1, sequence: true}
      email: {person: email}
      tier: {values: [bronze, silver, gold], weights: [6, 3, 1]}
      city: {type: string, length: {min: 5, max: 14}, cardinality: 5000, distribution: zipf}
      balance: {type: decimal, precision: 9, scale: 2, max: 100000, nulls: 2%}
      opened: {type: timestamp, min: 2015-01-01, max: 2025-01-01}
  # A thousandth of the rows in each batch.
  quiet:
    rows: 100M
    changes: {insert: 0.01%, update: 0.08%, delete: 0.01%, columns: [tier, city, balance]}
    columns: *columns
