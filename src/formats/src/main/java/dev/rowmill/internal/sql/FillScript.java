package dev.rowmill.internal.sql;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fills tables that exist, with their constraints on: parents first, and then it moves the
 * sequences on. Tables that reference each other have no such order. They and their children wait
 * in temporary tables, and are inserted by one statement, at whose end PostgreSQL checks the
 * foreign keys.
 */
final class FillScript implements Script {
  private static final int IN_CYCLE = Integer.MAX_VALUE;

  /** The most references that lead on from a table, other than to itself. */
  @Override
  public int rankOf(TableSlice table) {
    return depthOf(table.spec().spec(), table.name(), new HashMap<>());
  }

  @Override
  public String before(List<TableSlice> tables) {
    return tables.stream()
        .filter(this::waits)
        .map(table ->
            SqlText.createStage(
                table, SqlText.list(table.columns().keySet()), SqlText.qualified(table.name())))
        .collect(Collectors.joining());
  }

  @Override
  public String target(TableSlice table) {
    return waits(table) ? SqlText.stageOf(table) : withColumns(table);
  }

  @Override
  public String after(List<TableSlice> tables) {
    List<String> steps = new ArrayList<>();
    tables.stream()
        .filter(this::waits)
        .forEach(table ->
            steps.add(
                "step"
                    + (steps.size() + 1)
                    + " AS (INSERT INTO "
                    + withColumns(table)
                    + " OVERRIDING SYSTEM VALUE TABLE "
                    + SqlText.stageOf(table)
                    + ")"));
    return (steps.isEmpty() ? "" : "WITH " + String.join(",\n  ", steps) + "\nSELECT \\gset\n")
        + moveSequences(tables);
  }

  /**
   * Each sequence that gives a column its default or its identity goes on after that column's
   * greatest value. None goes back.
   */
  static String moveSequences(List<TableSlice> tables) {
    return SqlText.block(
        """
        DECLARE used record;
        BEGIN
          FOR used IN
            SELECT attrelid::regclass AS tab, attname AS col, seqrelid::regclass AS seq, seqmax
            FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid AND typcategory = 'N', LATERAL (
              SELECT refobjid FROM pg_attrdef d JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid WHERE adrelid = attrelid AND adnum = attnum
              UNION SELECT objid FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum AND deptype = 'i'
            ) AS s (id) JOIN pg_sequence ON seqrelid = s.id AND seqincrement > 0
            WHERE attrelid = ANY (ARRAY[%s]::regclass[])
          LOOP
            EXECUTE format('SELECT setval($1, least(max(%%1$I), $2)::bigint) FROM %%2$s HAVING max(%%1$I) >= (SELECT last_value FROM %%3$s)', used.col, used.tab, used.seq) USING used.seq, used.seqmax;
          END LOOP;
        END
        """
            .formatted(
                tables.stream()
                    .map(table ->
                        "E'"
                            + SqlText.qualified(table.name())
                                .replace("\\", "\\\\")
                                .replace("'", "''")
                            + "'")
                    .collect(Collectors.joining(", "))));
  }

  private boolean waits(TableSlice table) {
    return rankOf(table) == IN_CYCLE;
  }

  private static String withColumns(TableSlice table) {
    return SqlText.qualified(table.name()) + " " + SqlText.quote(table.columns().keySet());
  }

  private static int depthOf(Spec spec, String table, Map<String, Integer> depths) {
    Integer known = depths.putIfAbsent(table, IN_CYCLE);
    if (known != null) {
      return known;
    }
    List<String> parents =
        spec.table(table).columns().stream()
            .flatMap(Column::withNested)
            .flatMap(column ->
                column.values() instanceof Values.Reference reference
                    ? Stream.of(reference.table())
                    : Stream.empty())
            .toList();
    // A key can also come by an expression from the row's own parent.
    Stream<String> own =
        spec.table(table).growth() instanceof Growth.PerParent per
            ? Stream.of(per.parent())
            : Stream.empty();
    long depth = 0;
    for (String parent :
        Stream.concat(parents.stream(), own)
            .filter(name -> !name.equals(table))
            .distinct()
            .toList()) {
      depth = Math.max(depth, depthOf(spec, parent, depths) + 1L);
    }
    depths.put(table, (int) Math.min(IN_CYCLE, depth));
    return (int) Math.min(IN_CYCLE, depth);
  }
}
