tables:
  p: {rows: 10, columns: {id: {type: int, min: 1, sequence: true}, code: {type: long, unique: true}}}
  t:
    rows: 20
    columns:
      kept: {type: int, max: 999}
      f: {type: float, values: [0.1, 0.3, 0.5]}
      changed: {expr: "f <= 0.3"}
