package dev.rowmill.direct;

import dev.rowmill.internal.random.RandomBits;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Seeded specs of a shop whose tables change: references, children and grandchildren, totals,
 * copies and columns of most kinds.
 */
final class ChangingSpecs {
  /** Each table's key. */
  static final Map<String, String> KEYS =
      Map.of(
          "customers",
          "id",
          "orders",
          "id",
          "lines",
          "order_id, line",
          "notes",
          "id",
          "pairs",
          "a, b");

  /** Columns that an update can draw again. Each can read the row's n and tier. */
  private static final List<String> DRAWN =
      List.of(
          "type: uuid, nulls: 20%",
          "type: string, length: {min: 0, max: 9}",
          "type: int, cardinality: 50, distribution: zipf, shuffle: true",
          "type: double, distribution: {type: normal, mean: {expr: n}, stddev: 2}",
          "type: timestamp, min: 2024-01-01, max: 2024-03-01, distribution: {type: calendar, weekdays: [1, 1, 1, 1, 1, 3, 3]}",
          "after: n, min: 1, max: 90",
          "words: {min: 1, max: 4}, nulls: {expr: n / 20}",
          "expr: \"round(random() * 1000) + n\"",
          "person: last_name",
          "file: towns.txt",
          "type: array, size: {min: 0, max: 3}, of: {type: int, min: {expr: n}, max: 99}",
          "type: array, of: {references: customers.tier}",
          "type: array, size: 2, of: {expr: \"100 / n\"}",
          "type: map, size: 2, keys: {values: [a, b, c]}, of: {template: \"{tier}\"}",
          "type: struct, fields: {x: {type: int, max: 99}, y: {expr: x + n}, z: {person: first_name}}",
          "cases: [{when: n > 5, then: {type: int, max: 999}}, {share: 50%, then: {expr: n}}]");

  /** Columns that only go on in the rows that are inserted. */
  private static final List<String> LASTING =
      List.of(
          "type: int, max: 99999, unique: true",
          "type: string, length: {min: 1, max: 9}, unique: true",
          "type: int, cardinality: 30, cover: true, nulls: 10%",
          "person: email",
          "faker: name.firstName, unique: true",
          "expr: \"row_number() * 3 + last_batch()\"",
          "type: int, walk: {start: 100, stddev: 3}",
          "values: [a, b], transitions: {a: {a: 1, b: 1}, b: {a: 1}}");

  private final Random random;

  ChangingSpecs(long seed) {
    random = new Random(RandomBits.redraw(seed));
  }

  String yaml() {
    return """
    seed: %d
    tables:
      customers:
        rows: %s
        changes: {insert: %s, update: %s, columns: [tier, n, x%s]}
        columns:
          id: {%s}
          boss: {references: customers.id, tree: true}
          boss_tier: {expr: boss.tier}
          tier: {values: [a, b, c, d], nulls: 10%%}
          %s
      orders:
        rows: %s
        changes: {%s update: %s, delete: %s, columns: [tier, n, x%s]}
        %s
        columns:
          id: {type: long, sequence: true}
          buyer: {references: customers.id%s}
          buyer_tier: {references: customers.tier, follows: buyer}
          placed: {type: timestamp, min: 2024-01-01, max: 2024-02-01, sorted: true}
          tier: {values: [p, q]}
          total: {expr: sum(lines.amount)}
          size: {expr: count(lines)}
          noted: {expr: sum(lines.notes)}
          %s
      lines:
        rows: {per: orders, min: %s}
        changes: {update: %s, delete: %s}
        columns:
          order_id: {references: orders.id}
          line: {position: true}
          quantity: {type: int, min: 1, max: 9}
          amount: {expr: quantity * orders.n}
          order_total: {expr: orders.total}
          notes: {expr: count(notes)}
      notes:
        rows: {per: lines, min: 0, max: 2}
        changes: {delete: %s}
        columns:
          id: {type: uuid, unique: true}
          order_id: {references: orders.id}
          line: {expr: lines.line}
          quantity: {references: lines.quantity}
      pairs:
        rows: 50
        unique: [a, b]
        changes: {insert: %s, delete: %s}
        columns:
          a: {type: int, max: 29}
          b: {type: int, max: 29}
          owner: {references: customers.id, %s}
          owner_tier: {expr: owner.tier}
    """
        .formatted(
            random.nextInt(1000),
            oneOf("40", "150"),
            share(),
            someShare(),
            oneOf("", ", y"),
            oneOf(
                "type: long, min: 1, sequence: true",
                "type: uuid, unique: true",
                "pattern: 'C-#####', unique: true"),
            common(),
            "{rows}",
            "{insert}",
            someShare(),
            share(),
            "{buyer}",
            oneOf("", "", "where: \"id % 5 <> 0\"", "order_by: [tier, id desc]"),
            "{how}",
            common(),
            oneOf("0, max: 3", "1, max: 4", "2, max: 2", "0, max: 9, distribution: zipf"),
            oneOf("0", "3%", "30%"),
            share(),
            share(),
            share(),
            share(),
            oneOf("clustered: true", "distribution: zipf, shuffle: true", "unused: 20%"))
        .transform(this::withOrders);
  }

  /** Orders belong to their buyer, or pick one. */
  private String withOrders(String yaml) {
    boolean isOwned = random.nextInt(3) == 0;
    return yaml.replace("{rows}", isOwned ? "{per: customers, min: 1, max: 3}" : oneOf("60", "200"))
        .replace("{insert}", isOwned ? "" : "insert: " + share() + ",")
        .replace("{buyer}", isOwned ? "" : oneOf("", ", buyer"))
        .replace("{how}", isOwned ? "" : oneOf("", ", distribution: zipf", ", nulls: 10%"));
  }

  private String common() {
    return String.join(
        "\n      ",
        "n: {type: int, min: 1, max: 9}",
        "twice: {expr: n * 2}",
        "x: {" + oneOf(DRAWN) + "}",
        "y: {" + oneOf(DRAWN) + "}",
        "z: {" + oneOf(LASTING) + "}");
  }

  private String share() {
    return oneOf("0", "1%", "7%", "25%");
  }

  private String someShare() {
    return oneOf("2%", "10%", "45%", "75%");
  }

  private String oneOf(String... choices) {
    return oneOf(List.of(choices));
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
