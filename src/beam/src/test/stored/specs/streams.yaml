seed: 5
start: 2024-06-01T12:00:00.5Z
tables:
  users:
    rate: 2.5
    duplicates: 20%
    columns:
      id: {type: long, min: 1, sequence: true}
      joined: {clock: true}
  logins:
    rows: {per: users, min: 0, max: 2}
    columns:
      user: {references: users.id}
      at: {clock: true}
  clicks:
    rate: 7
    duplicates: 10%
    columns:
      at: {clock: true, late: {share: 25%, max: 3s}}
      anyone: {references: users.id}
      often: {references: users.id, distribution: zipf}
      hot: {references: users.id, distribution: {type: hotspot, keys: 2, share: 50%}}
