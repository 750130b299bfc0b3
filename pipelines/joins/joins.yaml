# yaml-language-server: $schema=../../docs/spec.schema.json
# A pair of tables for each of Pig's joins.
seed: 5
format: tsv
header: false
tables:
  # The large side of every join, in the order of its key.
  customer:
    rows: 2M
    columns:
      id: {type: long, min: 1, sequence: true}
      name: {type: string, length: {min: 8, max: 16}}
      region: {references: region.id}

  # Hash join: large, in no order, and with some keys that match nothing.
  purchase:
    rows: 20M
    columns:
      customer: {references: customer.id, orphans: 2%, nulls: 1%}
      cents: {type: int, min: 50, max: 50000}

  # Replicated join: small enough for every task's memory, at any scale.
  region:
    rows: 40
    fixed: true
    columns:
      id: {type: int, min: 1, sequence: true}
      name: {pattern: "R-??", unique: true}

  # Skewed join: three keys have half of the rows.
  click:
    rows: 20M
    columns:
      customer:
        references: customer.id
        distribution: {type: hotspot, keys: 3, share: 50%}
        shuffle: true
      page: {type: int, cardinality: 1000, distribution: zipf}

  # Merge join: in the order of the key, across all its parts.
  payment:
    rows: 10M
    columns:
      customer: {references: customer.id, sorted: true}
      cents: {type: int, min: 50, max: 50000}
