# yaml-language-server: $schema=../../docs/spec.schema.json
tables:
  categories:
    rows: 200
    fixed: true
    columns:
      id: {type: int, min: 1, sequence: true}
      parent: {references: categories.id, tree: true, roots: 6}
      name: {faker: commerce.department, cardinality: 200}
      usual_price: {type: int, min: 3, max: 900, distribution: {type: lognormal, median: 30, sigma: 1}}
  products:
    rows: 20K
    columns:
      id: {type: int, min: 1, sequence: true}
      sku: {regex: "[A-Z]{2}-[0-9]{4,6}", unique: true}
      category: {references: categories.id}
      price: {type: "decimal(6, 2)", min: 0.5, distribution: {type: lognormal, median: {expr: category.usual_price}, sigma: 0.4}}
  customers:
    rows: 1M
    columns:
      id: {type: long, min: 1, sequence: true}
      name: {person: full_name}
      email: {person: email}
      tier: {values: [basic, pro], weights: [9, 1]}
      signup: {type: timestamp, min: 2022-01-01, max: 2024-12-01, distribution: {type: calendar, growth: 60%}}
  orders:
    rows: {per: customers, min: 0, max: 500, distribution: {type: zipf, exponent: 1.8}}
    columns:
      id: {type: long, min: 1, sequence: true}
      customer: {references: customers.id}
      placed: {type: timestamp, min: {expr: customer.signup}, max: 2025-01-01, distribution: {type: calendar, weekdays: [4, 4, 4, 4, 5, 7, 6], peaks: {2024-11-29: 5}, zone: America/New_York}}
      status: {values: [delivered, cancelled], weights: [97, 3]}
      discount: {cases: [{when: "customer.tier = 'pro'", then: {type: int, min: 10, max: 30}}, {share: 5%, then: {values: [5]}}]}
      total: {expr: sum(lines.amount)}
  lines:
    rows: {per: orders, min: 1, max: 4, weights: [5, 3, 1, 1]}
    columns:
      order_id: {references: orders.id}
      product: {references: products.id, distribution: zipf, shuffle: true}
      quantity: {values: [1, 2, 3], weights: [8, 3, 1]}
      amount: {expr: "CAST(quantity * product.price AS decimal(7, 2))"}
  refunds:
    rows: {per: orders, min: 0, max: 1, weights: [98, 2]}
    where: "orders.status = 'delivered'"
    columns:
      order_id: {references: orders.id}
      refunded: {after: orders.placed, min: 2d, max: 30d}
      amount: {type: "decimal(8, 2)", min: 0.01, max: {expr: orders.total}}
      reason: {words: {min: 3, max: 12}}
