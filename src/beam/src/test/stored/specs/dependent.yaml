seed: 3
tables:
  p:
    rows: 12
    columns:
      id: {type: int, min: 1, sequence: true}
      boss: {references: p.id, tree: true, fanout: 2.5}
      born: timestamp
      total: {expr: sum(c.normal)}
  c:
    rows: {per: p, min: 0, max: 9, distribution: zipf}
    where: random() < 0.9
    columns:
      p: {references: p.id}
      seen: {type: timestamp, min: {expr: p.born}, distribution: {type: exponential, mean: 1d}}
      even: {type: long, min: {expr: p.id}, max: 99, nulls: {expr: p.id / 40}}
      zipf: {type: int, max: {expr: p.id}, distribution: zipf}
      normal: {type: "decimal(6, 2)", min: 5, distribution: {type: normal, mean: {expr: p.id}, stddev: 2}}
      lognormal: {type: double, max: 4, distribution: {type: lognormal, median: {expr: p.id}, sigma: 1}}
      mixed: {cases: [{when: p.id < 4, then: uuid}, {share: 40%, then: date}, {share: 20%, then: null}, {else: int}], type: string}
      page: {values: [a, b, c], transitions: {a: {a: 1, b: 2}, b: {c: 1, a: 1}}}
      level: {type: double, walk: {start: 1, stddev: 2, drift: 3}}
      wave: {expr: sin(level) + ln(running_sum(p.id))}
