package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.WindowedClicks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code GenerateRows} of an endless table on DirectRunner. */
@Tag("slow")
class UnboundedRowsIT {
  private static final String[] OPTIONS = {
    "--enforceImmutability=false", "--enforceEncodability=false", "--targetParallelism=2"
  };

  @TempDir Path dir;

  @Test
  void theLateRowsAreBehindTheWatermark() throws Exception {
    WindowedClicks.assertLateShare(dir, OPTIONS);
  }

  @Test
  void windowedCountsAreThoseOfTheBackfillAndAWatermarkCanWaitForLateRows() throws Exception {
    List<WindowedClicks.Pane> panes = WindowedClicks.ofRange(dir, Duration.ofHours(1), OPTIONS);
    InProcess.rowmill(dir, "clicks.yaml -f clicks.parquet --range " + WindowedClicks.RANGE)
        .succeeded();
    assertThat(
            WindowedClicks.rowsBySecond(panes).entrySet().stream()
                .map(window -> window.getKey() + "|" + window.getValue())
                .toList())
        .isEqualTo(
            DuckDb.query(
                dir,
                "SELECT epoch_us(\"at\") // 1000000, count(*) FROM '{dir}/clicks.parquet' GROUP BY 1 ORDER BY 1"));
    assertThat(panes).noneMatch(WindowedClicks.Pane::isLate);
  }
}
