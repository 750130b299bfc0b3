# yaml-language-server: $schema=../../docs/spec.schema.json
# A retail bank: branches, their accounts, and the movements on those.
seed: 7
tables:
  branch:
    rows: 500
    fixed: true
    columns:
      sortcode: {type: int, min: 100000, max: 999999, unique: true}
      bname: {faker: address.city, cardinality: 500, unique: true}
      cash: {type: decimal, precision: 12, scale: 2, min: 5000, max: 2500000}

  account:
    rows: 1M
    columns:
      no: {type: long, min: 100, sequence: true}
      type: {values: [current, deposit], weights: [7, 3]}
      surname: {faker: name.lastName, cardinality: 1000, hidden: true}
      given: {faker: name.firstName, cardinality: 1000, hidden: true}
      cname: {template: "{surname}, {given}"}
      offer: {type: decimal, precision: 4, scale: 2, min: 0.25, max: 6, step: 0.25, hidden: true}
      rate: {expr: "CASE WHEN type = 'deposit' THEN offer END"}
      sortcode: {references: branch.sortcode, distribution: zipf}

  movement:
    rows: 50M
    columns:
      mid: {type: long, min: 1000, sequence: true}
      no: {references: account.no, distribution: {type: zipf, exponent: 0.6}, shuffle: true, unused: 5%}
      amount:
        type: decimal
        precision: 10
        scale: 2
        min: -5000
        max: 5000
        distribution: {type: normal, mean: 20, stddev: 400}
      tdate: {type: date, min: 2020-01-01, max: 2024-12-31, sorted: true}
