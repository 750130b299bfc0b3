package dev.rowmill.bench;

import dev.rowmill.format.Csv;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.SizeEstimate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The sweep's whole processes: every interface, and shapes drawn at random beside DuckDB. */
record ShapeRaces(Path inputs, Path scratch, int rounds) {
  private static final int MIXED_COLUMNS = 12;
  private static final long FEW_ROWS = 1000;
  private static final double INTERFACE_BYTES = 2e9;
  private static final double MIX_BYTES = 5e9;
  private static final int MIXES = 5;

  void interfaces() throws IOException, InterruptedException {
    for (int width : List.of(MIXED_COLUMNS, Shape.WIDE)) {
      Shape shape = mix(0, width);
      List<Contender> contenders = new ArrayList<>(List.of(stream(shape)));
      for (String runner : Contenders.RUNNERS) {
        contenders.add(folder(shape, runner));
      }
      contenders.add(Contenders.embedding(shape.writeSpec(inputs).toString(), "FlinkRunner"));
      for (long rows : List.of(FEW_ROWS, rowsOf(shape, INTERFACE_BYTES))) {
        new Race(shape.name(), rows, rounds, contenders).run(scratch, false);
      }
    }
  }

  /** Other seeds give shapes that nobody has tuned to. */
  void mixes(long firstSeed) throws IOException, InterruptedException {
    for (int i = 0; i < MIXES; i++) {
      Shape shape = mix(firstSeed + i, i == MIXES - 1 ? Shape.WIDE : MIXED_COLUMNS / 2 * (i + 1));
      List<Contender> contenders =
          new ArrayList<>(List.of(folder(shape, "DirectRunner"), stream(shape)));
      contenders.addAll(Contenders.duckDbs(shape.query(), "FORMAT csv"));
      new Race(shape.name(), rowsOf(shape, MIX_BYTES), rounds, contenders).run(scratch, true);
    }
  }

  private static Shape mix(long seed, int width) throws IOException {
    return Shape.random(seed, width, Shape.Kind.withSql());
  }

  private long rowsOf(Shape shape, double bytes) throws IOException {
    return (long)
        (bytes
            / SizeEstimate.rowBytes(
                TableSlice.of(shape.selection(inputs)), FormatSettings.of(Csv.DEFAULT)));
  }

  private Contender stream(Shape shape) throws IOException {
    return rowmill("one stream", shape, "-f", "out.csv");
  }

  private Contender folder(Shape shape, String runner) throws IOException {
    return rowmill(runner, shape, "--runner=" + runner, "-f", "out");
  }

  private Contender rowmill(String name, Shape shape, String... flags) throws IOException {
    return Contenders.rowmill(
        "Rowmill, " + name,
        Stream.concat(
                Stream.of(shape.writeSpec(inputs), "--table", Shape.TABLE, "--range", "0:{rows}"),
                Stream.of(flags))
            .toArray());
  }
}
