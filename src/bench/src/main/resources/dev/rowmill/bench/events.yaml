tables:
  users: {rate: 1K, columns: {id: {type: long, min: 1, sequence: true}}}
  events:
    rate: 50K
    duplicates: 0.5%
    columns: &columns
      id: {type: long, min: 1, sequence: true}
      at: {clock: true, late: {share: 1%, max: 5m}}
      user: {references: users.id, distribution: zipf}
      page: {values: [home, product, cart, checkout, paid], weights: [30, 55, 9, 4, 2]}
      price: {type: decimal, precision: 7, scale: 2, min: 1, max: 2000}
      session: {type: uuid}
  # The same ten minutes with no rate.
  all_users: {rows: 600K, columns: {id: {type: long, min: 1, sequence: true}}}
  finite:
    rows: 30M
    columns:
      <<: *columns
      at: {type: timestamp, min: 2024-06-01, max: 2024-06-01T00:10:00, step: 1us, sorted: true}
      user: {references: all_users.id, distribution: zipf}
