SELECT id, customer, placed,
       CASE WHEN shiftright(h, 40) % 100 >= 5 THEN timestamp_seconds(t + 3600 + shiftright(h, 8) % 428401) END AS shipped,
       CASE WHEN g % 100 < 80 THEN 'delivered' WHEN g % 100 < 92 THEN 'shipped' WHEN g % 100 < 97 THEN 'returned' ELSE 'cancelled' END AS status,
       quantity, price,
       CAST(CASE WHEN quantity >= 10 THEN price * 0.1 ELSE 0 END AS decimal(7, 2)) AS discount,
       concat('ORD-', id, '-', customer) AS reference,
       date(placed) AS day, date_add(DATE '2023-01-01', int(shiftright(h, 20) % 365)) AS due
FROM (SELECT *, timestamp_seconds(t) AS placed, int(shiftright(g, 10) % 20 + 1) AS quantity,
             CAST((shiftright(g, 24) % 199901 + 100) / 100 AS decimal(7, 2)) AS price
      FROM (SELECT id + 1 AS id, 1672531200 + id * 31536000 div {rows} AS t,
                   bigint(exp(shiftrightunsigned(xxhash64(id, 1), 11) * 1.6107845e-15)) * 7919 % 2000000 + 1 AS customer,
                   shiftrightunsigned(xxhash64(id, 2), 1) AS h, shiftrightunsigned(xxhash64(id, 3), 1) AS g
            FROM range({rows})))
