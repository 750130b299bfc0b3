seed: 22
tables:
  t:
    rows: 20
    columns:
      id: {type: long, sequence: true}
      word: {type: string, length: 5, cardinality: 3, nulls: 10%}
      price: {type: decimal, precision: 5, scale: 2}
      at: timestamp
