SELECT driver, (hash(driver % 5000) >> 16)::VARCHAR AS driver_name, pickup,
       pickup + to_seconds(exp(6.73 + ((g & 1023) + ((g >> 10) & 1023) + ((g >> 20) & 1023) - 1535) * 0.00117::DOUBLE)::BIGINT) AS dropoff,
       exp((h >> 40) * 6.64e-7::DOUBLE)::INT AS zone, km, payment, fare,
       CASE WHEN payment = 'card' THEN round(fare * 0.15, 2) END AS tip,
       hour(pickup)::INT AS start_hour
FROM (SELECT *, (2.5 + km * 1.85)::DECIMAL(7, 2) AS fare
      FROM (SELECT h, g, (((h & 1048575) * (h & 1048575) * 50000 >> 40) * 7919 % 50000 + 1)::INT AS driver,
                   make_timestamp((1704067200 + i * 31536000 // {all}) * 1000000) AS pickup,
                   exp(5.7 + (((g >> 30) & 1023) + ((g >> 40) & 1023) + ((g >> 50) & 1023) - 1535) * 0.00156::DOUBLE)::INT::DECIMAL(5, 0) * 0.01::DECIMAL(2, 2) AS km,
                   CASE WHEN (h >> 20) % 100 < 75 THEN 'card' WHEN (h >> 20) % 100 < 98 THEN 'cash' ELSE 'voucher' END AS payment
            FROM (SELECT i, (hash(i + 2000000000000) >> 1)::BIGINT AS h, (hash(i + 3000000000000) >> 1)::BIGINT AS g FROM range({from}, {to}) t(i))))
