tables:
  drivers:
    rows: 50K
    columns:
      id: {type: int, min: 1, sequence: true}
      name: {faker: name.fullName, cardinality: 5000}
  trips:
    rows: 30M
    columns:
      driver: {references: drivers.id, distribution: {type: zipf, exponent: 0.5}, shuffle: true}
      driver_name: {references: drivers.name, follows: driver}
      pickup: {type: timestamp, min: 2024-01-01, max: 2024-12-31, sorted: true}
      dropoff: {after: pickup, min: 1m, max: 3h, distribution: {type: lognormal, median: 14m, sigma: 0.6}}
      zone: {type: int, min: 1, max: 263, distribution: zipf}
      km: {type: decimal, precision: 5, scale: 2, max: 200, distribution: {type: lognormal, median: 3, sigma: 0.8}}
      payment: {values: [card, cash, voucher], weights: [75, 23, 2]}
      fare: {expr: "CAST(2.5 + km * 1.85 AS decimal(7, 2))"}
      tip: {expr: "CASE WHEN payment = 'card' THEN round(fare * 0.15, 2) END"}
      start_hour: {expr: "CAST(hour(pickup) AS int)"}
