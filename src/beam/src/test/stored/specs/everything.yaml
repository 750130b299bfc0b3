seed: 21
tables:
  parents:
    rows: 12
    fixed: true
    columns:
      id: {type: long, min: 1, sequence: true}
      code: {type: uuid, unique: true}
      serial: {type: long, unique: true}
      name: {faker: name.fullName, unique: true}
      since: {type: date, sorted: true}
  types:
    rows: 24
    columns:
      truth: boolean
      int: int
      long: long
      float: float
      double: double
      tiny: {type: double, min: 1e-30, max: 1e-20}
      huge: {type: double, min: -1.7e308, max: 1.7e308}
      decimal: {type: decimal, precision: 7, scale: 2, min: -50, nulls: 20%}
      wide: {type: decimal, precision: 38, scale: 2}
      date: date
      timestamp: timestamp
      micros: {type: timestamp, min: 1950-01-01, max: 2050-01-01, step: 1us}
      string: string
      few: {type: string, length: {min: 2, max: 9}, cardinality: 40}
      bytes: {type: bytes, length: 4}
      key: {type: bytes, length: 6, cardinality: 9}
      uuid: uuid
      list: {type: array, of: {type: int, max: 9, nulls: 10%}}
      map: {type: map, size: 2, keys: {values: [a, b, c]}, of: date}
      struct: {type: struct, fields: {x: {type: int, max: 9}, y: {expr: "x * 2"}}}
  sources:
    rows: 24
    columns:
      listed: {values: [a, "b, c", "é"]}
      pattern: {pattern: "ORD-####-??"}
      line: {file: colours.txt}
      town: {file: towns.csv, field: town, weights: people}
      zip: {file: towns.csv, field: zip, type: int, follows: town}
      mapped: {colspec: "s:0:3:z:0:mapping.txt"}
      real: {colspec: "f:1:1000:u:5"}
      letters: {colspec: "m:3:1:u:0"}
      city: {faker: address.city, locale: de, cardinality: 50}
      email: {faker: internet.emailAddress, cardinality: 50}
      made: {type: timestamp, min: 2024-01-01, max: 2024-12-31}
      due: {after: made, min: 1h, max: 3d, distribution: {type: exponential, mean: 12h}}
      label: {template: "{listed}/{pattern}"}
      ratio: {expr: "CASE WHEN zip > 50000 THEN round(real * 2, 1) ELSE zip / 7 END"}
  distributions:
    rows: 24
    columns:
      zipf: {type: int, cardinality: 1000, distribution: {type: zipf, exponent: 0.8}}
      hotspot: {type: int, max: 999, distribution: {type: hotspot, keys: 3, share: 60%}}
      weighted: {values: [a, b, c], weights: [7, 2, 1]}
      normal: {type: double, min: 0, max: 100, distribution: {type: normal, mean: 50, stddev: 10}}
      far: {type: int, distribution: {type: normal, mean: 1000, stddev: 15}}
      lognormal: {type: decimal, precision: 6, scale: 2, distribution: {type: lognormal, median: 40, sigma: 1}}
      price: {type: double, distribution: {type: lognormal, median: 40, sigma: 1}}
      exponential: {type: date, min: 2024-01-01, distribution: {type: exponential, mean: 30d}}
      sorted: {type: double, sorted: true}
      stepped: {type: double, step: 0.25, sequence: true}
      later: {after: stepped, min: 0.001, max: 0.009}
      parent: {references: parents.id, distribution: zipf, orphans: 20%, nulls: 10%}
      name: {references: parents.name, follows: parent}
      since: {references: parents.since, sorted: true}
  children:
    rows: {per: parents, min: 0, max: 19}
    unique: [parent, place]
    columns:
      parent: {references: parents.id}
      place: {position: true}
