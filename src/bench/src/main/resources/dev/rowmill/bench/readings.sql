SELECT meter, concat('grid/meters/', meter, '/power') AS topic, make_timestamp(ms * 1000) AS measured,
       make_timestamp((ms + 20 + (h >> 20) % 4981) * 1000) AS received, volts, amps, (volts * amps)::INT AS watts,
       CASE WHEN q < 96 THEN 'good' WHEN q < 99 THEN 'estimated' ELSE 'bad' END AS quality,
       q < 99 AND volts NOT BETWEEN 223 AND 237 AS alarm,
       [(f % 360)::INT, ((f >> 20) % 360)::INT, ((f >> 40) % 360)::INT] AS phases
FROM (SELECT h, f, (h % 100000 + 1)::INT AS meter, 1704067200000 + i * 7776000000 // {all} AS ms, (h >> 40) % 100 AS q,
             (2206 + (g & 63) + ((g >> 6) & 63) + ((g >> 12) & 63))::FLOAT / 10 AS volts,
             CASE WHEN (g >> 50) % 100 >= 1 THEN (ln((((g >> 20) & 1048575) + 1) * 9.53e-7::DOUBLE) * -4000)::INT::DECIMAL(5, 0) * 0.001::DECIMAL(3, 3) END AS amps
      FROM (SELECT i, (hash(i + 2000000000000) >> 1)::BIGINT AS h, (hash(i + 3000000000000) >> 1)::BIGINT AS g, (hash(i + 4000000000000) >> 1)::BIGINT AS f FROM range({from}, {to}) t(i)))
