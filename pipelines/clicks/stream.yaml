# yaml-language-server: $schema=../../docs/spec.schema.json
tables:
  users:
    rate: 20
    columns:
      id: {type: long, min: 1, sequence: true}
      joined: {clock: true}
      device: {values: [phone, desktop, tablet], weights: [6, 3, 1]}
  clicks:
    rate: 1K
    duplicates: 0.5%
    columns:
      id: {type: long, min: 1, sequence: true}
      at: {clock: true, late: {share: 1%, max: 5m}}
      user: {references: users.id, distribution: zipf}
      device: {expr: user.device}
      page: {values: [home, product, cart, checkout, paid], weights: [30, 55, 9, 4, 2]}
