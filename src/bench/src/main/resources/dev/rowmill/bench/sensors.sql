SELECT sensor, minute, make_timestamp((1704067200 + minute::BIGINT * 60) * 1000000) AS taken,
       CASE WHEN h % 10000 < 9985 THEN 'ok' WHEN h % 10000 < 9995 THEN 'spike' ELSE 'offline' END AS state,
       CASE WHEN h % 10000 < 9985 THEN level WHEN h % 10000 < 9995 THEN level + 10 + (h >> 44) % 30 END::DECIMAL(5, 2) AS celsius
FROM (SELECT *, 15 + hash(sensor) % 100 * 0.1::DOUBLE + minute * 0.0001::DOUBLE
                + 0.000039::DOUBLE * sum(((h >> 14) & 1023) + ((h >> 24) & 1023) + ((h >> 34) & 1023) - 1535)
                  OVER (PARTITION BY sensor ORDER BY minute ROWS UNBOUNDED PRECEDING)::BIGINT AS level
      FROM (SELECT (i // 10080 + 1)::INT AS sensor, (i % 10080 + 1)::INT AS minute, (hash(i) >> 1)::BIGINT AS h FROM range({from} * 10080, {to} * 10080) t(i)))
