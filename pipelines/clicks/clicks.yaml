# yaml-language-server: $schema=../../docs/spec.schema.json
tables:
  visits:
    rows: 1M
    columns:
      id: {type: long, min: 1, sequence: true}
      started: {type: timestamp, min: 2024-06-01, max: 2024-07-01, sorted: true}
      device: {values: [phone, desktop, tablet], weights: [6, 3, 1]}
      clicks: {expr: count(clicks)}
  clicks:
    rows: {per: visits, min: 1, max: 300, distribution: {type: lognormal, median: 4, sigma: 0.9}}
    unique: [visit, step]
    columns:
      visit: {references: visits.id}
      step: {position: true}
      gap: {type: int, min: 1, max: 1800, distribution: {type: lognormal, median: 12, sigma: 1.1}}
      clicked: {expr: visit.started + INTERVAL (running_sum(gap)) SECOND}
      page:
        values: [home, product, cart, checkout, paid]
        transitions:
          home: {home: 2, product: 8}
          product: {home: 1, product: 7, cart: 2}
          cart: {product: 5, checkout: 5}
          checkout: {cart: 3, paid: 7}
          paid: {home: 1}
      came_from: {expr: previous(page)}
