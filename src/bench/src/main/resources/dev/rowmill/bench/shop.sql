CREATE TEMP TABLE products AS
SELECT i::INT AS id, (exp(3.4 + (hash(i % 200) % 1000) * 0.003 - 1.5 + (hash(i) % 1000) * 0.001 - 0.5))::DECIMAL(6, 2) AS price FROM range(1, 20001) t(i);
CREATE TEMP TABLE customers AS
SELECT i + 1 AS id, CASE WHEN h % 10 = 0 THEN 'pro' ELSE 'basic' END AS tier, 1640995200 + (h >> 8) % 92016000 AS signup,
       least(500, floor(pow(1 - (h >> 40) * 1.1816e-7::DOUBLE, -1.215)) - 1)::INT AS orders
FROM (SELECT i, (hash(i) >> 1)::BIGINT AS h FROM range({from}, {to}) t(i));
CREATE TEMP TABLE orders AS
SELECT id, customer, make_timestamp((signup + (h >> 16) % (1735689600 - signup)) * 1000000) AS placed,
       CASE WHEN h % 100 < 97 THEN 'delivered' ELSE 'cancelled' END AS status,
       CASE WHEN tier = 'pro' THEN 10 + (h >> 7) % 21 WHEN (h >> 7) % 20 = 0 THEN 5 END::INT AS discount, h
FROM (SELECT *, (hash(id) >> 1)::BIGINT AS h FROM (SELECT id * 500 + unnest(range(orders)) AS id, id AS customer, tier, signup FROM customers));
CREATE TEMP TABLE lines AS
SELECT order_id, product, quantity, (quantity * price)::DECIMAL(7, 2) AS amount
FROM (SELECT order_id, exp((g >> 40) * 1.18e-6::DOUBLE)::INT AS product, CASE WHEN g % 12 < 8 THEN 1 WHEN g % 12 < 11 THEN 2 ELSE 3 END AS quantity
      FROM (SELECT order_id, (hash(order_id * 4 + line) >> 1)::BIGINT AS g
            FROM (SELECT id AS order_id, unnest(range([1, 1, 1, 1, 1, 2, 2, 2, 3, 4][1 + (h >> 48) % 10])) AS line FROM orders)))
JOIN products ON product = products.id;
CREATE TEMP TABLE totalled AS
SELECT orders.*, total FROM orders JOIN (SELECT order_id, sum(amount)::DECIMAL(8, 2) AS total FROM lines GROUP BY order_id) ON order_id = id;
SELECT id, 'Name ' || hash(id) % 100000000 AS name, 'user.' || hash(id) % 1000000000 || id || '@example.com' AS email, tier, make_timestamp(signup * 1000000) AS signup FROM customers;
SELECT * EXCLUDE (h) FROM totalled;
SELECT * FROM lines;
SELECT id AS order_id, placed + to_seconds(172800 + (h >> 24) % 2419200) AS refunded, (total * ((h >> 12) % 100) * 0.01)::DECIMAL(8, 2) AS amount
FROM totalled WHERE (h >> 54) % 50 = 0 AND status = 'delivered'
