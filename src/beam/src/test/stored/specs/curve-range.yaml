tables:
  p: {rows: 10, columns: {id: {type: int, min: 1, sequence: true}, code: {type: long, unique: true}}}
  t:
    rows: 20
    columns:
      kept: {type: int, max: 999}
      changed: {type: double, distribution: {type: normal, mean: 0, stddev: 1}}
