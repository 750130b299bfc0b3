SELECT id, customer, placed,
       CASE WHEN (h >> 40) % 100 >= 5 THEN placed + to_seconds(3600 + (h >> 8) % 428401) END AS shipped,
       CASE WHEN s < 80 THEN 'delivered' WHEN s < 92 THEN 'shipped' WHEN s < 97 THEN 'returned' ELSE 'cancelled' END AS status,
       quantity, price,
       CASE WHEN quantity >= 10 THEN (price * 0.1)::DECIMAL(7, 2) ELSE 0 END AS discount,
       concat('ORD-', id, '-', customer) AS reference,
       placed::DATE AS day, DATE '2023-01-01' + ((h >> 20) % 365)::INT AS due
FROM (SELECT i + 1 AS id, h,
             exp((hash(i + 1000000000000) >> 11)::BIGINT * 1.6107845e-15::DOUBLE)::BIGINT * 7919 % 2000000 + 1 AS customer,
             make_timestamp((1672531200 + i * 31536000 // {all}) * 1000000) AS placed,
             g % 100 AS s, ((g >> 10) % 20 + 1)::INT AS quantity,
             ((g >> 24) % 199901 + 100)::INT::DECIMAL(7, 0) * 0.01::DECIMAL(2, 2) AS price
      FROM (SELECT i, (hash(i + 2000000000000) >> 1)::BIGINT AS h, (hash(i + 3000000000000) >> 1)::BIGINT AS g FROM range({from}, {to}) t(i)))
