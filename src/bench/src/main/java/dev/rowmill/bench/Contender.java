package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Processes that do one job side by side, timed from the first start to the last exit. */
record Contender(String name, List<List<String>> commands, Map<String, String> environment) {
  /** A peer prints this and its own time, to leave out a start-up that is none of its making. */
  static final String OWN_TIME = "seconds=";

  Contender(String name, List<String> command) {
    this(name, List.of(command), Map.of());
  }

  Contender withJavaOptions(String options) {
    return new Contender(name, commands, Map.of("JAVA_OPTS", options));
  }

  double seconds() throws IOException, InterruptedException {
    Path log = Files.createTempFile("rowmill-bench", ".log");
    try {
      ProcessBuilder.Redirect toLog = ProcessBuilder.Redirect.appendTo(log.toFile());
      List<Process> processes = new ArrayList<>();
      long start = System.nanoTime();
      for (List<String> command : commands) {
        ProcessBuilder builder =
            new ProcessBuilder(command).redirectOutput(toLog).redirectError(toLog);
        builder.environment().putAll(environment);
        processes.add(builder.start());
      }
      for (Process process : processes) {
        if (process.waitFor() != 0) {
          throw new IOException(name + " failed:\n" + Files.readString(log));
        }
      }
      double wholeProcess = (System.nanoTime() - start) / 1e9;
      return Files.readString(log)
          .lines()
          .filter(line -> line.startsWith(OWN_TIME))
          .map(line -> Double.valueOf(line.substring(OWN_TIME.length())))
          .findFirst()
          .orElse(wholeProcess);
    } finally {
      Files.delete(log);
    }
  }
}
