# What the launcher runs once, to learn which classes a spec needs.
tables:
  parent:
    rows: 3000
    columns:
      id: {type: long, min: 1, sequence: true}
      key: {type: uuid, unique: true}
      name: {faker: name.fullName, cardinality: 200}
      city: {faker: address.city, cardinality: 20, distribution: zipf}
      code: {pattern: "?#", distribution: zipf, shuffle: true}
  child:
    rows: {per: parent, min: 1, max: 3}
    unique: [parent, line]
    columns:
      parent: {references: parent.id}
      line: {position: true}
      other: {references: parent.id, distribution: {type: zipf, exponent: 0.8}, shuffle: true, unused: 5%}
      name: {references: parent.name, follows: other}
      kind: {values: [a, "b, c"], weights: [1, 2]}
      price: {type: decimal, max: 9, distribution: {type: normal, mean: 5, stddev: 1}, nulls: 5%}
      rate: {type: double, max: 9, step: 0.01, distribution: {type: lognormal, median: 2, sigma: 1}}
      day: {type: date, min: 2024-01-01, sorted: true}
      made: {type: timestamp, min: 2024-01-01, max: 2024-12-31, sorted: true}
      due: {after: made, max: 3d, distribution: {type: exponential, mean: 1h}}
      label: {template: "item-{parent}-{kind}"}
      total: {expr: "CASE WHEN kind = 'a' THEN CAST(abs(price * line) AS decimal(9, 2)) END"}
      late: {expr: "hour(due) BETWEEN 9 AND 17 OR round(rate * 1.5, 1) > 2"}
      tags: {type: array, size: {min: 0, max: 3}, of: {type: int, max: 99}}
      place: {type: struct, fields: {x: int, y: {values: [1, 2]}}}
