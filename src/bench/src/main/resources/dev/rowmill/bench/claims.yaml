tables:
  patients:
    rows: 500K
    columns:
      id: {type: long, min: 100000, sequence: true}
      city: {faker: address.city, cardinality: 800}
  claims:
    rows: 30M
    columns:
      number: {type: long, min: 1, sequence: true, hidden: true}
      claim: {expr: "'C' || lpad(CAST(number AS varchar), 10, '0')"}
      patient: {references: patients.id}
      city: {references: patients.city, follows: patient}
      treated: {type: date, min: 2020-01-01, max: 2024-12-31, sorted: true}
      filed: {after: treated, min: 0, max: 90, distribution: {type: exponential, mean: 12}}
      diagnosis: {pattern: "?##.#", cardinality: 4000, distribution: zipf, shuffle: true}
      billed: {type: decimal, precision: 9, scale: 2, max: 90000, distribution: {type: lognormal, median: 180, sigma: 1.1}}
      outcome: {values: [paid, reduced, denied], weights: [70, 20, 10]}
      paid: {expr: "CASE outcome WHEN 'paid' THEN billed WHEN 'reduced' THEN CAST(billed * 0.6 AS decimal(9, 2)) ELSE 0 END"}
