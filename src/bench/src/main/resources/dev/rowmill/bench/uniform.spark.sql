SELECT pmod(xxhash64(id, 1), 1000000000) AS c1,
       CAST(pmod(xxhash64(id, 2), 1000) AS INT) AS c2,
       CASE WHEN pmod(xxhash64(id, 6), 100) >= 10 THEN xxhash64(pmod(xxhash64(id, 3), 1000000)) END AS c3,
       CASE WHEN pmod(xxhash64(id, 7), 100) >= 5 THEN shiftright(xxhash64(pmod(xxhash64(id, 4), 100000)), 17) END AS c4,
       shiftrightunsigned(xxhash64(pmod(xxhash64(id, 5), 1000)), 31) AS c5
FROM range({rows})
