SELECT 'C' || lpad((i + 1)::VARCHAR, 10, '0') AS claim, patient, (hash(patient % 800) >> 24)::VARCHAR AS city, treated,
       treated + (ln((((h >> 20) & 1048575) + 600) * 9.53e-7::DOUBLE) * -12)::INT AS filed,
       (exp((h >> 40) * 9.887e-7::DOUBLE)::INT * 7919 % 4000 + 10000)::VARCHAR AS diagnosis, billed,
       CASE WHEN o < 7 THEN 'paid' WHEN o < 9 THEN 'reduced' ELSE 'denied' END AS outcome,
       CASE WHEN o < 7 THEN billed WHEN o < 9 THEN (billed * 0.6)::DECIMAL(9, 2) ELSE 0 END AS paid
FROM (SELECT i, h, h % 500000 + 100000 AS patient, DATE '2020-01-01' + (i * 1827 // {all})::INT AS treated, (g >> 50) % 10 AS o,
             exp(9.8 + ((g & 32767) + ((g >> 15) & 32767) + ((g >> 30) & 32767) - 49150) * 6.7e-5::DOUBLE)::INT::DECIMAL(7, 0) * 0.01::DECIMAL(2, 2) AS billed
      FROM (SELECT i, (hash(i + 2000000000000) >> 1)::BIGINT AS h, (hash(i + 3000000000000) >> 1)::BIGINT AS g FROM range({from}, {to}) t(i)))
