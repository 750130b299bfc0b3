format: pig
tables:
  data:
    columns:
      c1: {type: long, cardinality: 1B}
      c2: {type: int, cardinality: 1000}
      c3: {type: string, length: {min: 14, max: 25}, cardinality: 1M, nulls: 10%}
      c4: {type: double, min: -2147483648, max: 2147483647, step: 0.000001, cardinality: 100K, nulls: 5%}
      c5: {type: string, length: {min: 7, max: 12}, cardinality: 1000}
