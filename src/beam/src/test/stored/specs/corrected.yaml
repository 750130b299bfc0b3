seed: 25
tables:
  parents:
    rows: 10
    columns:
      id: {type: int, min: 1, sequence: true}
      code: {type: int, max: 99, unique: true}
      word: {type: string, length: {min: 3, max: 6}, unique: true}
      email: {faker: internet.emailAddress, cardinality: 20, locale: ja, unique: true}
  values:
    rows: 20
    columns:
      shuffled: {type: int, max: 99999, distribution: zipf, shuffle: true}
      covering: {references: parents.id, cover: true, orphans: 20%, nulls: 10%}
      unused: {references: parents.id, unused: 30%}
      clustered: {references: parents.code, unused: 30%, clustered: true}
      price: {type: decimal, precision: 38, scale: 2, distribution: {type: lognormal, median: 40, sigma: 1}}
      wealth: {type: decimal, precision: 38, scale: 2, distribution: {type: lognormal, median: 40, sigma: 6}}
      size: {type: float, distribution: {type: lognormal, median: 40, sigma: 2}}
      standard: {type: double, distribution: {type: normal, mean: 0, stddev: 1}}
      full: {type: long, min: 0, max: 9223372036854775807}
      sorted: {type: long, sorted: true}
      small: {expr: "least(size, 0.3)"}
  orders:
    rows: {per: parents, min: 1, max: 2}
    unique: [parent, product]
    columns:
      parent: {references: parents.id}
      product: {type: int, max: 99}
  lines:
    rows: {per: orders, min: 2, max: 2}
    unique: [own, product]
    columns:
      own: {references: parents.id}
      free: {references: parents.id, distribution: uniform}
      product: {type: int, max: 9}
