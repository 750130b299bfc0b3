package dev.rowmill.cli;

import java.util.List;
import java.util.stream.Stream;

/** The runs from which the launcher learns which classes to archive, for quick starts. */
public final class Training {
  private Training() {}

  /** Takes a spec, a folder to write in, and a runner. */
  public static void main(String[] args) {
    String spec = args[0];
    List<List<String>> runs =
        List.of(
            List.of(
                "-r",
                "1000",
                "-m",
                "2",
                "s:5:9:z:5",
                "s:20:1M:u:0",
                "d:1:9:u:0",
                "l:1:1B:u:0",
                "bm:5:1:u:0"),
            List.of(spec, "--format=csv"),
            List.of(spec, "--format=jsonl", "--compression=zstd"),
            List.of(spec, "--format=parquet"),
            List.of(spec, "--format=parquet", "-m", "2", "--runner=" + args[2]));
    for (int i = 0; i < runs.size(); i++) {
      Main.main(
          Stream.concat(runs.get(i).stream(), Stream.of("-f", args[1] + "/" + i))
              .toArray(String[]::new));
    }
  }
}
