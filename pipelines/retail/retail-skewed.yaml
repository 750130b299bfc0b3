# yaml-language-server: $schema=../../docs/spec.schema.json
# A wholesaler's eight tables, shaped like those of TPC-H. This is not the official data set.
# At --scale 1 it is about a gigabyte of CSV. A few customers and parts take most of the trade.
seed: 1
tables:
  region:
    rows: 5
    fixed: true
    columns:
      regionkey: {type: int, sequence: true}
      name: {values: [Africa, America, Asia, Europe, Oceania], sequence: true}

  nation:
    rows: {per: region, min: 5, max: 5}
    columns:
      nationkey: {type: int, sequence: true}
      name: {faker: address.country, cardinality: 25, unique: true}
      regionkey: {references: region.regionkey}

  supplier:
    rows: 10K
    columns:
      suppkey: {type: long, min: 1, sequence: true}
      name: {expr: "'Supplier#' || lpad(CAST(suppkey AS varchar), 12, '0')"}
      address: {type: string, length: {min: 10, max: 40}}
      nationkey: {references: nation.nationkey}
      phone: &phone {pattern: "##-###-###-####"}
      acctbal: &balance {type: decimal, precision: 12, scale: 2, min: -999.99, max: 9999.99}
      comment: {type: string, length: {min: 25, max: 100}}

  customer:
    rows: 150K
    columns:
      custkey: {type: long, min: 1, sequence: true}
      name: {expr: "'Customer#' || lpad(CAST(custkey AS varchar), 12, '0')"}
      address: {type: string, length: {min: 10, max: 40}}
      nationkey: {references: nation.nationkey}
      phone: *phone
      acctbal: *balance
      segment: {values: [garden, grocery, hardware, office, textiles]}
      comment: {type: string, length: {min: 30, max: 115}}

  part:
    rows: 200K
    columns:
      partkey: {type: long, min: 1, sequence: true}
      name: {type: string, length: {min: 20, max: 45}}
      brand: {pattern: "Brand\\###", cardinality: 25}
      size: {type: int, min: 1, max: 50}
      container: {values: [bag, box, can, case, drum, jar, pack]}
      retailprice: {type: decimal, precision: 12, scale: 2, min: 900, max: 2100}
      comment: {type: string, length: {min: 5, max: 22}}

  partsupp:
    rows: {per: part, min: 4, max: 4}
    unique: [partkey, suppkey]
    columns:
      partkey: {references: part.partkey}
      suppkey: {references: supplier.suppkey}
      retailprice: {references: part.retailprice, hidden: true}
      margin: {type: decimal, precision: 2, scale: 2, min: 0.3, max: 0.8, hidden: true}
      availqty: {type: int, min: 1, max: 9999}
      supplycost: {expr: "CAST(retailprice * (1 - margin) AS decimal(12, 2))"}
      comment: {type: string, length: {min: 50, max: 200}}

  orders:
    rows: 1.5M
    columns:
      orderkey: {type: long, min: 1, sequence: true}
      custkey: {references: customer.custkey, unused: 33%, distribution: zipf, shuffle: true}
      orderdate: {type: date, min: 2018-01-01, max: 2024-08-02}
      priority: {values: [1-urgent, 2-high, 3-medium, 4-low, 5-none]}
      clerk: {pattern: "Clerk\\######", cardinality: 1000}
      comment: {type: string, length: {min: 20, max: 78}}

  lineitem:
    rows: {per: orders, min: 1, max: 7}
    unique: [orderkey, linenumber]
    columns:
      orderkey: {references: orders.orderkey}
      linenumber: {position: true}
      partkey: {references: partsupp.partkey, distribution: zipf, shuffle: true}
      suppkey: {references: partsupp.suppkey, follows: partkey}
      retailprice: {references: partsupp.retailprice, follows: partkey, hidden: true}
      quantity: {type: int, min: 1, max: 50}
      extendedprice: {expr: "CAST(quantity * retailprice AS decimal(12, 2))"}
      discount: {type: decimal, precision: 2, scale: 2, min: 0, max: 0.1}
      tax: {type: decimal, precision: 2, scale: 2, min: 0, max: 0.08}
      orderdate: {references: orders.orderdate, hidden: true}
      shipdate: {after: orderdate, min: 1d, max: 121d}
      commitdate: {after: orderdate, min: 30d, max: 90d}
      receiptdate: {after: shipdate, min: 1d, max: 30d}
      status: {expr: "CASE WHEN shipdate > DATE '2024-06-17' THEN 'open' ELSE 'done' END"}
      shipmode: {values: [air, barge, courier, post, rail, sea, truck]}
      comment: {type: string, length: {min: 10, max: 43}}
