package dev.rowmill.format;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;

/**
 * A random family whose rows depend on each other: regions r, people p, their events e, and the
 * notes n of some events.
 */
final class DependencyPromises {
  private static final int PEOPLE = 12_000;

  /** The keys of a number of children from 0 to 5, and the weight of each. */
  private record Counts(String keys, IntToDoubleFunction weight) {}

  private static final List<Counts> COUNTS =
      List.of(
          new Counts("", count -> 1),
          new Counts(
              "distribution: {type: zipf, exponent: 1.5}", count -> Math.pow(count + 1, -1.5)),
          new Counts(
              "weights: [0, 5, 0, 1, 1, 3]", count -> new double[] {0, 5, 0, 1, 1, 3}[count]),
          new Counts(
              "distribution: {type: normal, mean: 2, stddev: 1.5}",
              count -> new NormalDistribution(2, 1.5).probability(count - 0.5, count + 0.5)));

  private final Counts counts;
  private final int roots;
  private final double fanout;
  private final String amount;
  private final int nullPercent;
  private final int firstShare;
  private final double stddev;
  private final double drift;

  DependencyPromises(Random random) {
    counts = Promise.oneOf(random, COUNTS);
    roots = Promise.oneOf(random, List.of(1, 7, 500));
    fanout = Promise.oneOf(random, List.of(1.0, 1.5, 2.0, 5.0, 12.25));
    amount =
        Promise.oneOf(
            random,
            List.of(
                "type: int, min: -50, max: 50",
                "type: 'decimal(7, 2)'",
                "type: 'decimal(30, 4)', min: -1e25",
                "type: long, max: 1T",
                "values: [0.5, -2.25, 8.0]"));
    nullPercent = Promise.oneOf(random, List.of(0, 30));
    firstShare = Promise.oneOf(random, List.of(1, 20, 70));
    stddev = Promise.oneOf(random, List.of(0.001, 1.0, 300.0));
    drift = Promise.oneOf(random, List.of(0.0, -0.5, 2.0));
  }

  String tables() {
    return """
    r: {rows: 50, columns: {id: {type: int, unique: true}, name: string, floor: {type: int, max: 1000, nulls: 10%%}}},
    p: {rows: %d, columns: {
      id: {type: long, sequence: true}, boss: {references: p.id, tree: true, roots: %d, fanout: %s},
      region: {references: r.id, nulls: 5%%, orphans: 5%%}, born: {type: timestamp, max: 2020-01-01},
      home: {type: struct, fields: {zip: {type: int, nulls: 20%%}}, nulls: 20%%}, zip: {expr: home.zip},
      bosses_region: {template: '{boss.region.name}'},
      events: {expr: count(e)}, known: {expr: count(e.amount)}, total: {expr: sum(e.amount)}, mean: {expr: avg(e.amount)},
      least: {expr: min(e.amount)}, last_word: {expr: max(e.word)}, scaled: {expr: 'sum(e.place * id)'}, notes: {expr: sum(e.notes)}}},
    e: {rows: {per: p, min: 0, max: 5, %s}, columns: {
      id: {type: long, sequence: true}, number: {expr: row_number()}, person: {references: p.id}, place: {position: true},
      amount: {%s, nulls: %d%%}, word: string, before: {expr: previous(amount)}, so_far: {expr: running_sum(amount)},
      notes: {expr: count(n)}, share_of: {expr: p.total},
      score: {type: int, min: {expr: person.region.floor}, max: {expr: person.region.floor + 9}},
      moment: {type: timestamp, min: {expr: p.born}, max: 2021-01-01},
      luck: {expr: random()}, difference: {expr: random() - random()}, gone: {type: int, nulls: {expr: place / 10}},
      kind: {cases: [{when: place = 1, then: {values: [first]}}, {share: %d%%, then: {type: date}}, {share: 10%%, then: null}, {else: {expr: 6 / (place - 1)}}], type: string},
      tags: {cases: [{when: place > 2, then: {type: array, size: 4, of: {values: [7]}}}, {share: 50%%, then: {type: array, size: {min: 0, max: 1}, of: {type: long, min: 1T}}}]},
      page: {values: [view, cart, buy], transitions: {view: {view: 6, cart: 3}, cart: {view: 1, buy: 1}}},
      level: {type: double, walk: {start: {expr: p.id}, stddev: %s, drift: %s}}}},
    n: {rows: {per: e, min: 0, max: 2, weights: [1, 2, 1]}, where: "e.page = 'view' AND luck < 0.5", columns: {
      id: {type: long, sequence: true}, event: {references: e.id}, person: {references: p.id}, luck: {expr: random()}}},
    m: {rows: {per: n, min: 2, max: 2}, columns: {note: {references: n.id}}}\
    """
        .formatted(
            PEOPLE, roots, fanout, counts.keys(), amount, nullPercent, firstShare, stddev, drift);
  }

  void check(Evidence database) {
    checkTree(database);
    checkChildren(database);
    checkRows(database);
    checkSeries(database);
    Evidence notes =
        database.of(
            "(SELECT n.*, e.page, e.person AS events_person FROM n LEFT JOIN e ON n.event = e.id)");
    notes.all("page = 'view' AND luck < 0.5 AND person = events_person");
    Evidence events =
        database.of(
            "(SELECT any_value(page) AS page, any_value(notes) AS notes, count(n.id) AS found FROM e LEFT JOIN n ON n.event = e.id GROUP BY e.id)");
    events.all("notes = found");
    events.where("page = 'view'").hasShare("found = 2", 0.25 * 0.25);
    database
        .of(
            "(SELECT count(m.note) AS twins, any_value(n.id) AS id FROM n FULL JOIN m ON m.note = n.id GROUP BY n.id)")
        .all("twins = 2 AND id IS NOT NULL");
  }

  private void checkTree(Evidence database) {
    database.of("p").all("CASE WHEN id < " + roots + " THEN boss IS NULL ELSE boss < id END");
    Evidence bosses =
        database.of(
            "(SELECT count(*) AS staff FROM p WHERE boss < (SELECT max(boss) FROM p) GROUP BY boss)");
    bosses.holds("abs(avg(staff) - " + fanout + ") < 0.02");
    bosses.holds(fanout < 2 ? "max(staff) <= 2" : "count(DISTINCT staff) > 2");
    database
        .of(
            "(SELECT a.*, r.name FROM p a LEFT JOIN p b ON a.boss = b.id LEFT JOIN r ON b.region = r.id)")
        .all("bosses_region IS NOT DISTINCT FROM name AND zip IS NOT DISTINCT FROM home.zip");
  }

  private void checkChildren(Evidence database) {
    double all = IntStream.rangeClosed(0, 5).mapToDouble(counts.weight()).sum();
    Evidence people = database.of("p");
    IntStream.rangeClosed(0, 5)
        .forEach(count ->
            people.hasShare("events = " + count, counts.weight().applyAsDouble(count) / all));
    if (!counts.keys().isEmpty()) {
      people.neighbours().areIndependent("a.events", "b.events");
    }
    database
        .of(
            """
            (FROM p LEFT JOIN (SELECT person, count(*) AS c, count(amount) AS k, sum(amount) AS s, avg(amount) AS a, min(amount) AS l, max(word) AS w,
              sum(place * person) AS x, sum(notes) AS y, any_value(share_of) AS t FROM e GROUP BY person) ON person = id)\
            """)
        .all(
            """
            events = coalesce(c, 0) AND known = coalesce(k, 0) AND (total, total, least, last_word, scaled, notes) IS NOT DISTINCT FROM (s, t, l, w, x, y)
              AND (abs(mean - a) <= 1e-12 * abs(a) OR (mean IS NULL AND a IS NULL))\
            """);
  }

  private void checkRows(Evidence database) {
    Evidence events =
        database.of(
            "(SELECT e.*, floor, born FROM e JOIN p ON person = p.id LEFT JOIN r ON region = r.id)");
    events.all("(score IS NULL) = (floor IS NULL) AND number = id + 1 AND luck >= 0 AND luck < 1");
    events.where("score IS NOT NULL").all("score - floor BETWEEN 0 AND 9");
    events.where("score IS NOT NULL").isEven("score - floor", 10);
    events.isEven("floor((epoch(moment) - epoch(born)) / (1609459201 - epoch(born)) * 20)", 20);
    events.isEven("floor(luck * 16)", 16);
    events.hasShare("abs(difference) < 0.5", 0.75);
    events.areIndependent("luck < 0.5", "difference < 0");
    events.where("place = 1").hasShare("gone IS NULL", 0.1);
    events.where("place = 3").hasShare("gone IS NULL", 0.3);
    events.all("coalesce(kind = 'first', false) = (place = 1)");
    Evidence later = events.where("place > 1");
    later.hasShare("kind LIKE '____-__-__'", firstShare / 100.0);
    later.hasShare("kind IS NULL", 0.1);
    later.where("kind NOT LIKE '%-%'").all("kind::DOUBLE = 6 / (place - 1)");
    events.where("place > 2").all("tags = [7, 7, 7, 7]");
    events.where("place <= 2").hasShare("tags IS NULL", 0.5);
    events.where("place <= 2 AND tags IS NOT NULL").hasShare("tags[1] >= 1e12", 0.5);
  }

  private void checkSeries(Evidence database) {
    Evidence steps =
        database.of(
            """
            (SELECT *, lag(amount) OVER w AS lagged, sum(amount) OVER w AS summed, lag(page) OVER w AS came_from,
              (level - lag(level) OVER w - (%s)) / %s AS step FROM e WINDOW w AS (PARTITION BY person ORDER BY _row))\
            """
                .formatted(drift, stddev));
    steps.all("(before, so_far) IS NOT DISTINCT FROM (lagged, summed)");
    steps.where("place = 1").all("page = 'view' AND level = person");
    steps.where("came_from = 'view'").hasShare("page = 'cart'", 1 / 3.0);
    steps.where("came_from = 'view'").hasShare("page = 'buy'", 0);
    steps.where("came_from = 'cart'").hasShare("page = 'buy'", 0.5);
    steps.where("came_from = 'buy'").all("page = 'buy'");
    for (double bound : new double[] {-2, -0.5, 0, 1}) {
      steps
          .where("place > 1")
          .hasShare("step < " + bound, new NormalDistribution().cumulativeProbability(bound));
    }
    steps.where("place > 1").neighbours().areIndependent("a.step < 0", "b.step < 0");
  }
}
