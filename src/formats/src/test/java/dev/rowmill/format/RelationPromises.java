package dev.rowmill.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;

/** A random family of tables: p, its free children c, its rows per parent m, and theirs, g. */
final class RelationPromises {
  private static final int CHILDREN = 24_000;

  /** How references choose. */
  private static final List<String> WAYS =
      List.of(
          "",
          "cover: true",
          "cover: true, distribution: zipf",
          "distribution: zipf",
          "distribution: zipf, shuffle: true",
          "sorted: true",
          "sorted: true, distribution: zipf",
          "clustered: true",
          "unique: true",
          "sequence: true");

  private final String way;
  private final int parents;
  private final String key;
  private final int unusedPercent;
  private final int orphanPercent;
  private final int nullPercent;
  private final int fewest;
  private final int most;
  private final int products;

  RelationPromises(Random random) {
    way = Promise.oneOf(random, WAYS);
    parents =
        way.matches("unique.*|sequence.*")
            ? 50_000
            : Promise.oneOf(random, List.of(10, 2000, 12_000));
    key =
        Promise.oneOf(
            random,
            way.contains("sorted")
                ? List.of(
                    "type: long, min: 1, sequence: true",
                    "pattern: 'P-######', sequence: true",
                    "type: timestamp, sequence: true")
                : List.of(
                    "type: long, min: 1, sequence: true",
                    "type: int, unique: true",
                    "type: uuid, unique: true",
                    "type: string, length: {min: 2, max: 8}, unique: true"));
    unusedPercent = Promise.oneOf(random, List.of(0, 10, 50));
    orphanPercent =
        way.matches("sorted.*|clustered.*") ? 0 : Promise.oneOf(random, List.of(0, 1, 20));
    nullPercent = Promise.oneOf(random, List.of(0, 15));
    fewest = random.nextInt(3);
    most = parents > 2000 ? fewest + 1 : fewest + Promise.oneOf(random, List.of(1, 3, 19));
    products = 2 * most + Promise.oneOf(random, List.of(0, 3, 100));
  }

  String tables() {
    return """
    p: {rows: %d, columns: {id: {%s}, name: string}},
    c: {rows: %d, columns: {p: {references: p.id, unused: %d%%, orphans: %d%%, nulls: %d%%, %s}, name: {references: p.name, follows: p}}},
    m: {rows: {per: p, min: %d, max: %d}, unique: [p, product],
      columns: {id: {type: long, sequence: true}, p: {references: p.id}, place: {position: true}, product: {type: int, cardinality: %d}}},
    g: {rows: {per: m, min: 0, max: 2}, unique: [p, product],
      columns: {m: {references: m.id}, p: {references: p.id}, any: {references: p.id, distribution: uniform}, product: {type: int, cardinality: %d}}},
    pairs: {rows: 4000, unique: [a, b], columns: {a: {type: int, cardinality: 80}, b: {type: int, cardinality: %d}}}\
    """
        .formatted(
            parents,
            key,
            CHILDREN,
            unusedPercent,
            orphanPercent,
            nullPercent,
            way,
            fewest,
            most,
            products,
            products,
            50 * (1 + fewest));
  }

  void check(Evidence database) {
    database.of("p").holds("count(DISTINCT id) = " + parents);
    checkReferences(
        database.of(
            "(SELECT c.*, p._row AS parent, p.name AS parents_name FROM c LEFT JOIN p ON c.p = p.id)"));
    checkFamilies(database);
    checkBaskets(database, "m");
    checkBaskets(database, "g");
    Evidence pairs = database.of("pairs");
    pairs.holds("count(DISTINCT (a, b)) = 4000");
    pairs.areIndependent("a % 4", "b % 5");
    pairs.neighbours().areIndependent("a.a // 10", "b.a // 10");
  }

  private void checkReferences(Evidence children) {
    children.hasShare("p IS NULL", nullPercent / 100.0);
    children.where("p IS NOT NULL").hasShare("parent IS NULL", orphanPercent / 100.0);
    children.all("name IS NOT DISTINCT FROM parents_name");
    for (String absent : List.of("@.p IS NULL", "@.parent IS NULL")) {
      children.neighbours().areIndependent(absent.replace("@", "a"), absent.replace("@", "b"));
      children.areIndependent(absent.replace("@.", ""), "_row % 10");
    }
    Evidence matched = children.where("parent IS NOT NULL");
    int used = parents / 10 * (100 - unusedPercent) / 10;
    matched.holds("count(DISTINCT parent) " + (way.contains("cover") ? "= " : "<= ") + used);
    if (way.matches("sorted.*|clustered.*|sequence.*")) {
      matched.neverDecreases(way.contains("sorted") ? "p" : "parent");
    } else {
      matched.neighbours().areIndependent("a.parent % 4", "b.parent % 4");
    }
    if (way.matches("unique.*|sequence.*")) {
      children.holds("count(DISTINCT p) = count(p)");
    }
    if (way.contains("zipf") && !way.contains("cover")) {
      String hottest = way.contains("shuffle") ? "mode(parent)" : "min(parent)";
      matched.hasShare(
          "parent = (SELECT " + hottest + " FROM " + matched.table() + ")",
          1 / RangePromises.harmonic(used, 1));
    }
    // Under cover the childless parents are exactly the unused ones, and under sequence the first
    // of them.
    if (parents > 10 && way.matches("cover.*|sequence.*|unique.*|")) {
      Evidence all =
          children.of(
              "(SELECT _row, _row IN (SELECT parent FROM %s) AS used FROM p WHERE _row < (SELECT max(parent) FROM %s))"
                  .formatted(matched.table(), matched.table()));
      all.areIndependent("used", "_row % 10");
      all.areIndependent("used", "_row % 16");
      all.neighbours().areIndependent("a.used", "b.used");
    }
  }

  private void checkFamilies(Evidence database) {
    Evidence families =
        database.of(
            "(SELECT count(m.p) AS children, max(place) AS last, max(m._row) - min(m._row) + 1 AS span FROM p LEFT JOIN m ON m.p = p.id GROUP BY p.id)");
    families.all(
        "children BETWEEN %d AND %d AND (children = 0 OR (last = children AND span = children))"
            .formatted(fewest, most));
    if (parents > 10) {
      families.holds("avg(children) = " + (fewest + most) / 2.0);
    }
    Evidence lines =
        database.of("(SELECT g.*, m.p AS by_way_of_m FROM g LEFT JOIN m ON g.m = m.id)");
    lines.all("p = by_way_of_m AND \"any\" IN (SELECT id FROM p)");
    lines.hasShare("p = \"any\"", 1.0 / parents);
  }

  /**
   * Each parent's set is drawn by itself, so all pairs of first and second product are as likely.
   */
  private void checkBaskets(Evidence database, String table) {
    database.of(table).holds("count(DISTINCT (p, product)) = count(*)");
    Evidence baskets =
        database.of(
            "(SELECT list(product ORDER BY _row) AS b, min(_row) AS first FROM "
                + table
                + " GROUP BY p HAVING count(*) > 1)");
    double rows = baskets.number("count(*)");
    if (rows > 20 * products) {
      baskets.isEven("(b[2] - b[1] + %d) %% %d".formatted(products, products), products - 1);
      double pairs = products * (products - 1.0);
      double expected = pairs * (1 - Math.pow(1 - 1 / pairs, rows));
      assertThat(baskets.number("count(DISTINCT (b[1], b[2]))"))
          .as("different pairs")
          .isCloseTo(expected, within(3 * Math.sqrt(expected)));
    }
  }
}
