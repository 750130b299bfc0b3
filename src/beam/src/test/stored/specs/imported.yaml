seed: 5
tables:
  t:
    rows: 60
    columns:
      id: serial
      small: smallint
      code: {type: "char(2)", cardinality: 9}
      note: {type: "varchar(9)", suffix: _}
      extra: jsonb
      price: {type: double, distribution: {type: quantiles, values: [0, 1.5, 1.5, 90]}}
      day: {type: date, sorted: true, distribution: {type: quantiles, cardinality: 7, values: [2024-01-01, 2024-01-09, 2024-12-31]}}
