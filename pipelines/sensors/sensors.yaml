# yaml-language-server: $schema=../../docs/spec.schema.json
tables:
  sensors:
    rows: 1000
    columns:
      id: {type: int, min: 1, sequence: true}
      baseline: {type: double, min: 15, max: 25, step: 0.1}
  readings:
    rows: {per: sensors, min: 10080, max: 10080}
    unique: [sensor, minute]
    columns:
      sensor: {references: sensors.id}
      minute: {position: true}
      taken: {expr: "TIMESTAMP '2024-01-01' + INTERVAL (minute) MINUTE"}
      level: {type: "decimal(5, 2)", walk: {start: {expr: sensor.baseline}, stddev: 0.02, drift: 0.0001}, hidden: true}
      state: {values: [ok, spike, offline], weights: [9985, 10, 5]}
      celsius:
        cases:
          - {when: "state = 'ok'", then: {expr: level}}
          - {when: "state = 'spike'", then: {type: "decimal(5, 2)", min: {expr: level + 10}, max: {expr: level + 40}}}
