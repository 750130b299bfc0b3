SELECT make_timestamp((1717200000000 + i * 2505600000 // {all}) * 1000) AS clicked,
       (hash(i + 1000000000000) % 20000000)::BIGINT AS visitor, campaign,
       concat('https://shop.example.com/p/', exp(((h >> 20) & 1048575) * 8.12e-6::DOUBLE)::INT, '?c=', campaign) AS url,
       {'kind': CASE WHEN g % 10 < 6 THEN 'phone' WHEN g % 10 < 9 THEN 'desktop' ELSE 'tablet' END,
        'width': [360, 390, 768, 1280, 1920][(g >> 8) % 5 + 1]} AS device,
       [((g >> 16) % 200)::INT, ((g >> 28) % 200)::INT, ((g >> 40) % 200)::INT][1:(g >> 56) & 3] AS segments,
       bid, CASE WHEN bid > 2 THEN 'high' WHEN bid > 0.5 THEN 'mid' ELSE 'low' END AS tier
FROM (SELECT *, exp((h & 1048575) * 7.249e-6::DOUBLE)::INT AS campaign,
             (ln(((h >> 40) + 1) * 1.1920929e-7::DOUBLE) * -8000)::INT / 10000 AS bid
      FROM (SELECT i, (hash(i + 2000000000000) >> 1)::BIGINT AS h, (hash(i + 3000000000000) >> 1)::BIGINT AS g FROM range({from}, {to}) t(i)))
