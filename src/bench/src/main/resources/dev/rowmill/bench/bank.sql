SELECT i + 1000 AS mid,
       100 + (pow((hash(i + 1000000000000) >> 11) * 1.1102230246251565e-16, 2.5) * 950000)::BIGINT * 7919 % 1000000 AS no,
       ((h & 32767) + ((h >> 16) & 32767) + ((h >> 32) & 32767) - 48000)::INT::DECIMAL(8, 0) * 0.02::DECIMAL(2, 2) AS amount,
       DATE '2020-01-01' + (i * 1827 // {all})::INT AS tdate
FROM (SELECT i, (hash(i + 2000000000000) >> 1)::BIGINT AS h FROM range({from}, {to}) t(i))
