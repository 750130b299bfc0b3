# What the launcher runs once, to learn which classes a spec needs.
tables:
  parent:
    rows: 40
    columns:
      id: {type: uuid, unique: true}
      name: {faker: name.fullName, cardinality: 2}
      city: {faker: address.city, cardinality: 2, unique: true}
      code: {pattern: "?#", distribution: zipf, shuffle: true}
  child:
    rows: {per: parent, min: 1, max: 3}
    unique: [parent, line]
    columns:
      parent: {references: parent.id}
      line: {position: true}
      kind: {values: [a, "b, c"], weights: [1, 2]}
      price: {type: decimal, max: 9, distribution: {type: normal, mean: 5, stddev: 1}, nulls: 5%}
      made: {type: date, min: 2024-01-01, sorted: true}
      due: {after: made, max: 3d}
      label: {template: "{kind}-{line}"}
      total: {expr: "CASE WHEN kind = 'a' THEN CAST(abs(price * line) AS decimal(9, 2)) END"}
