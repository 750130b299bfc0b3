tables:
  meters: {rows: 100K, columns: {id: {type: int, min: 1, sequence: true}}}
  readings:
    rows: 30M
    columns:
      meter: {references: meters.id}
      topic: {template: "grid/meters/{meter}/power"}
      measured: {type: timestamp, min: 2024-01-01, max: 2024-03-31, step: 1ms, sorted: true}
      received: {after: measured, min: 20ms, max: 5s}
      volts: {type: float, min: 200, max: 260, step: 0.1, distribution: {type: normal, mean: 230, stddev: 3}}
      amps: {type: decimal, precision: 5, scale: 3, max: 63, distribution: {type: exponential, mean: 4}, nulls: 1%}
      watts: {expr: "CAST(volts * amps AS int)"}
      quality: {values: [good, estimated, bad], weights: [96, 3, 1]}
      alarm: {expr: "quality <> 'bad' AND volts NOT BETWEEN 223 AND 237"}
      phases: {type: array, size: 3, of: {type: int, max: 359}}
