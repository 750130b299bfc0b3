tables:
  p: {rows: 10, columns: {id: {type: int, min: 1, sequence: true}, code: {type: long, unique: true}}}
  t:
    rows: {per: p, min: 3, max: 3}
    unique: [parent, changed]
    columns:
      kept: {type: int, max: 999}
      parent: {references: p.id}
      changed: {type: int, max: 99}
