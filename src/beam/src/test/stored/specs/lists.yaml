tables:
  t:
    rows: 6
    columns:
      uuid: {type: uuid, values: [123e4567-e89b-42d3-a456-426614174000, 00000000-0000-4000-8000-000000000001]}
      bytes: {type: bytes, values: [00ff, 0a]}
      time: {values: [2024-01-02T03:04:05.678Z, 1999-12-31T23:59:59Z]}
