tables:
  p: {rows: 10, columns: {id: {type: int, min: 1, sequence: true}, code: {type: long, unique: true}}}
  m: {rows: {per: p, min: 1, max: 1}, columns: {x: int}}
  t:
    rows: {per: m, min: 2, max: 2}
    columns:
      kept: {type: int, max: 999}
      changed: {references: p.id}
