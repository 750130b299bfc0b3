package dev.rowmill.bench;

import dev.rowmill.format.Avro;
import dev.rowmill.format.Csv;
import dev.rowmill.format.Format;
import dev.rowmill.format.JsonLines;
import dev.rowmill.format.Parquet;
import dev.rowmill.format.PigText;
import dev.rowmill.format.Sql;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Ranks shapes in formats by what a byte costs to generate and encode, on one core. All cells share
 * one JVM, so that none is helped by being the only one that the JIT has seen.
 */
final class Sweep {
  /** A cell is timed until it has not become much quicker for this long. */
  private static final long SETTLED_NANOS = 200_000_000;

  private static final int PEER_ROWS = 500_000;
  private static final int LEAST_RUNS = 3;
  private static final int TEXT_RUN_BYTES = 8 << 20;
  private static final List<String> CARDINALITIES = List.of("2", "1K", "100K", "1M", "1B", "1T");

  private static final Format PLAIN_PARQUET = new Parquet(Codec.NONE);
  private static final Format PLAIN_AVRO = new Avro(Codec.NONE);
  private static final List<Format> ENCODINGS =
      List.of(Csv.DEFAULT, new JsonLines(), PLAIN_PARQUET, PLAIN_AVRO);

  private record Cell(Shape shape, Format format) {
    String name() {
      String codec =
          format instanceof Avro avro && avro.codec() != Codec.NONE ? " " + avro.codec() : "";
      return shape.name()
          + " as "
          + (format instanceof PigText ? "pig" : format.extension().substring(1))
          + codec.toLowerCase(Locale.ROOT);
    }
  }

  /** All for one row. */
  private record Cost(Cell cell, double nanos, double bytes, double csvBytes, double peerNanos) {
    /** A format that packs rows into fewer bytes than CSV is not ranked worse for that. */
    double rank() {
      return nanos / Math.max(bytes, csvBytes);
    }
  }

  private Sweep() {}

  /** Times the cells whose names hold a match of the pattern. */
  static void print(Pattern wanted, Path scratch) throws IOException, SQLException {
    List<Cost> costs = new ArrayList<>();
    for (Cell cell : cells()) {
      if (wanted.matcher(cell.name()).find()) {
        costs.add(measure(cell, cell.shape().selection(scratch)));
      }
    }
    costs.sort(Comparator.comparingDouble(Cost::rank).reversed());
    System.out.printf(
        "%n| cell | ns a row | ns an output byte | ns a byte, or a byte of CSV if those are more | DuckDB takes |%n|---|--:|--:|--:|--:|%n");
    costs.forEach(cost ->
        System.out.printf(
            Locale.ROOT,
            "| %s | %.0f | %.2f | %.2f | %s |%n",
            cost.cell().name(),
            cost.nanos(),
            cost.nanos() / cost.bytes(),
            cost.rank(),
            Double.isNaN(cost.peerNanos())
                ? ""
                : String.format(Locale.ROOT, "%.1fx", cost.peerNanos() / cost.nanos())));
  }

  private static List<Cell> cells() throws IOException {
    List<Shape.Kind> kinds = Shape.Kind.all();
    List<Cell> cells = new ArrayList<>();
    BiConsumer<Shape, List<Format>> add =
        (shape, formats) -> formats.forEach(format -> cells.add(new Cell(shape, format)));
    kinds.forEach(kind -> add.accept(kind.times(Shape.NARROW), ENCODINGS));
    for (String type : List.of("long", "double", "string")) {
      for (String cardinality : CARDINALITIES) {
        for (String distribution : List.of("uniform", "zipf")) {
          String yaml =
              "{type: %s, cardinality: %s, distribution: %s}"
                  .formatted(type, cardinality, distribution);
          add.accept(
              new Shape.Kind(type + ", " + cardinality + " " + distribution, yaml, "")
                  .times(Shape.NARROW),
              List.of(Csv.DEFAULT, PLAIN_PARQUET));
        }
      }
    }
    kinds.stream()
        .filter(kind -> Set.of("string", "int", "date", "list of values").contains(kind.name()))
        .forEach(kind -> add.accept(kind.times(Shape.WIDE), ENCODINGS));
    // Each faker column would build a table of its own, which is not what is timed.
    List<Shape.Kind> computed =
        kinds.stream().filter(kind -> !kind.name().contains("faker")).toList();
    for (int seed = 1; seed <= 4; seed++) {
      add.accept(Shape.random(seed, seed == 1 ? Shape.WIDE : 5 * seed, computed), ENCODINGS);
    }
    add.accept(
        Shape.random(5, 12, Shape.Kind.withSql()),
        Stream.concat(
                Stream.of(
                    PigText.DEFAULT,
                    Csv.DEFAULT,
                    Csv.TABS,
                    new Sql(),
                    Csv.DEFAULT.compressed(Codec.GZIP),
                    Csv.DEFAULT.compressed(Codec.ZSTD)),
                Stream.of(Codec.values())
                    .flatMap(codec -> Stream.<Format>of(new Parquet(codec), new Avro(codec))))
            .toList());
    return cells;
  }

  /** The quickest of some runs, each of whole blocks, once the mapping tables are built. */
  private static Cost measure(Cell cell, Selection selection) throws IOException, SQLException {
    BlockEncoder encoder =
        FormatSettings.of(cell.format()).container().blocks(TableGenerator.of(selection));
    RowRange rows = selection.rows().piece(1, 2);
    double csvBytes =
        SizeEstimate.rowBytes(
            TableSlice.of(selection.withRows(rows)), FormatSettings.of(Csv.DEFAULT));
    long blockRows = encoder.blockRows(rows);
    long runRows = blockRows * Math.max(1, (long) (TEXT_RUN_BYTES / csvBytes / blockRows));
    BlockLog written = new BlockLog((bytes, count) -> {});
    long quickest = Long.MAX_VALUE;
    long end = 0;
    for (int run = 1; run <= LEAST_RUNS || System.nanoTime() < end; run++) {
      long start = System.nanoTime();
      while (written.rows() < run * runRows) {
        encoder.encode(rows.take(rows.from() + written.rows(), blockRows), written);
      }
      long nanos = System.nanoTime() - start;
      if (nanos < 0.95 * (double) quickest) {
        end = System.nanoTime() + SETTLED_NANOS;
      }
      quickest = Math.min(quickest, nanos);
    }
    return new Cost(
        cell,
        (double) quickest / runRows,
        (double) written.bytes() / written.rows(),
        csvBytes,
        peerNanos(cell));
  }

  /** NaN unless DuckDB can write the same. */
  private static double peerNanos(Cell cell) throws SQLException {
    boolean isParquet = cell.format().equals(PLAIN_PARQUET);
    if (cell.shape().columns().size() > Shape.NARROW
        || !cell.shape().hasQuery()
        || !(isParquet || cell.format().equals(Csv.DEFAULT))) {
      return Double.NaN;
    }
    return DuckDbPeer.nanosPerRow(
        cell.shape().query(),
        PEER_ROWS,
        isParquet ? "FORMAT parquet, COMPRESSION uncompressed" : "FORMAT csv");
  }
}
