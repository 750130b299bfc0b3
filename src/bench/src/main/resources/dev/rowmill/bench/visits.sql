CREATE TEMP TABLE visits AS
SELECT i + 1 AS id, 1717200000 + i * 2592000 // {all} AS started,
       CASE WHEN h % 10 < 6 THEN 'phone' WHEN h % 10 < 9 THEN 'desktop' ELSE 'tablet' END AS device,
       greatest(1, exp(1.4 + (((h >> 10) & 1023) + ((h >> 20) & 1023) + ((h >> 30) & 1023) - 1535) * 0.00178::DOUBLE)::INT) AS clicks
FROM (SELECT i, (hash(i) >> 1)::BIGINT AS h FROM range({from}, {to}) t(i));
SELECT id, make_timestamp(started * 1000000) AS started, device, clicks FROM visits;
SELECT visit, step, gap, make_timestamp((started + elapsed) * 1000000) AS clicked,
       ['home', 'product', 'cart', 'checkout', 'paid'][1 + advances % 5] AS page,
       CASE WHEN step > 1 THEN ['home', 'product', 'cart', 'checkout', 'paid'][1 + (advances - advance) % 5] END AS came_from
FROM (SELECT *, sum(gap) OVER w::BIGINT AS elapsed, sum(advance) OVER w::INT AS advances
      FROM (SELECT visit, step::INT AS step, started, (step > 1 AND h % 3 = 0)::INT AS advance,
                   exp(2.5 + (((h >> 10) & 1023) + ((h >> 20) & 1023) + ((h >> 30) & 1023) - 1535) * 0.00215::DOUBLE)::INT AS gap
            FROM (SELECT *, (hash(visit * 512 + step) >> 1)::BIGINT AS h FROM (SELECT id AS visit, unnest(range(1, clicks + 1)) AS step, started FROM visits)))
      WINDOW w AS (PARTITION BY visit ORDER BY step ROWS UNBOUNDED PRECEDING))
