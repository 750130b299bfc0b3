seed: 5
tables:
  times:
    rows: 40
    columns:
      placed: {type: timestamp, min: 2024-01-01, max: 2025-01-01, zone: Europe/Berlin, distribution: &busy {type: calendar, hours: [1, 1, 1, 1, 1, 1, 2, 3, 5, 7, 8, 8, 9, 8, 7, 7, 8, 9, 9, 8, 6, 4, 3, 2], weekdays: [5, 5, 5, 5, 6, 3, 0], months: [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4], growth: 80%, peaks: {2024-11-29: 5}, zone: Europe/Berlin}}
      rising: {type: timestamp, min: 2024-01-01, max: 2025-01-01, sorted: true, distribution: *busy, format: epoch_ms}
      later: {type: timestamp, min: {expr: placed}, max: 2027-01-01, distribution: *busy}
      odd: {after: placed, max: 9d, step: 7min, distribution: *busy}
      billed: {type: date, min: 2024-01-31, step: 1mo, sequence: true, format: "%d/%m/%Y"}
      renewed: {after: billed, min: 1y, max: 3y, step: 1y}
      expires: {after: billed, min: 1mo2d, max: 6mo}
      due: {type: date, min: {expr: billed}, max: 2030-01-01, step: 3mo}
      wall: {type: datetime, step: 1ms}
      clock: time
      week: {expr: "strftime(date_trunc('week', wall), '%G-W%V')"}
  texts:
    rows: 40
    columns:
      code: {regex: "[A-Z]{2}-[0-9]{4,6}"}
      few: {regex: "(a|ab)(c|bc)\\w+", cardinality: 9}
      hash: {regex: "[0-9a-f]{32}|x\\d{37}", unique: true}
      review: {words: {min: 5, max: 30}, max_length: 100}
      name: {person: full_name}
      sex: {person: sex}
      email: {person: email}
      spouse: {person: full_name, who: spouse, locale: ja}
      login: {person: username, who: spouse}
      friend: {person: last_name, who: friend, locale: pl}
      iban: {faker: "finance.iban('IT')", cardinality: 5}
