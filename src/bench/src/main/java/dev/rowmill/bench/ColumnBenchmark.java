package dev.rowmill.bench;

import static java.util.Objects.requireNonNull;

import dev.rowmill.format.PigText;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to generate and encode a row of one column on one core, with and without a table. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseParallelGC")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class ColumnBenchmark {
  private static final int ROWS = 100_000;

  @Param({
    "s:10:1000:u:0",
    "s:20:10000:u:0",
    "s:20:100000:u:0",
    "s:20:1000000:u:0",
    "s:20:1000000:z:0",
    "d:1:1000:u:0",
    "d:1:100000:u:0"
  })
  public String colspec = "";

  @Param({"COMPUTED", "SIDE_INPUT"})
  public MappingStrategy mapping = MappingStrategy.AUTO;

  private @Nullable FileEncoder encoder;
  private long nextRow;

  @Setup
  public void buildTables() {
    Selection selection = new Workload("column", Long.MAX_VALUE, colspec).selection();
    List<MappingTable> tables =
        new MappingPlanner(mapping, MappingPlanner.MAX_BUDGET_BYTES)
            .choose(List.of(TableSlice.of(selection)), 1)
            .held();
    encoder =
        new FileEncoder(
            new TableGenerator(TableSlice.of(selection), Resources.holding(tables)),
            FormatSettings.of(PigText.DEFAULT));
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public long row() throws IOException {
    nextRow += ROWS;
    return requireNonNull(encoder)
        .writeFile(new RowRange(nextRow - ROWS, nextRow), 1, (bytes, rows) -> {});
  }
}
