tables:
  p: {rows: 10, columns: {id: {type: int, min: 1, sequence: true}, code: {type: long, unique: true}}}
  t:
    rows: 20
    columns:
      kept: {type: int, max: 999}
      changed: {type: decimal, precision: 38, scale: 2, distribution: {type: lognormal, median: 40, sigma: 1}}
