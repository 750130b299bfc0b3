package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Processes that do one job side by side, timed from the first start to the last exit.
 *
 * @param commands in which {rows} stands for the row count
 */
record Contender(String name, List<List<String>> commands, Check check) {
  /** Looks at what a contender wrote, outside its time. */
  interface Check {
    void of(Path directory) throws IOException;
  }

  /** What the processes printed, and how long they took. */
  record Run(double seconds, String log, long bytes) {}

  Contender(String name, List<List<String>> commands) {
    this(name, commands, unused -> {});
  }

  Contender checkedBy(Check other) {
    return new Contender(name, commands, other);
  }

  /** The same commands, each behind a program that runs it. */
  Contender under(String what, String... program) {
    return new Contender(
        name + ", " + what,
        commands.stream()
            .map(command -> Stream.concat(Stream.of(program), command.stream()).toList())
            .toList(),
        check);
  }

  /** The same commands, with whatever they print of their own time dropped. */
  Contender withStart() {
    return under("with its start", "sh", "-c", "exec \"$@\" >/dev/null", "sh");
  }

  /** A peer prints this and its own time, to leave out a start-up that is none of its making. */
  static final String OWN_TIME = "seconds=";

  /** One process; each piece is a word or a list of words. */
  static Contender of(String name, Object... pieces) {
    return new Contender(
        name,
        List.of(
            Stream.of(pieces)
                .flatMap(
                    piece -> piece instanceof List<?> words ? words.stream() : Stream.of(piece))
                .map(Object::toString)
                .toList()));
  }

  Run run(long rows, Path directory) throws IOException, InterruptedException {
    Path log = Files.createTempFile("rowmill-bench", ".log");
    try {
      ProcessBuilder.Redirect toLog = ProcessBuilder.Redirect.appendTo(log.toFile());
      List<Process> processes = new ArrayList<>();
      long start = System.nanoTime();
      for (List<String> command : commands) {
        List<String> words =
            command.stream().map(word -> word.replace("{rows}", Long.toString(rows))).toList();
        processes.add(
            new ProcessBuilder(words)
                .directory(directory.toFile())
                .redirectOutput(toLog)
                .redirectError(toLog)
                .start());
      }
      for (Process process : processes) {
        if (process.waitFor() != 0) {
          throw new IOException(name + " failed:\n" + Files.readString(log));
        }
      }
      double wholeProcess = (System.nanoTime() - start) / 1e9;
      check.of(directory);
      String printed = Files.readString(log);
      return new Run(
          printed
              .lines()
              .filter(line -> line.startsWith(OWN_TIME))
              .map(line -> Double.valueOf(line.substring(OWN_TIME.length())))
              .findFirst()
              .orElse(wholeProcess),
          printed,
          bytesIn(directory));
    } finally {
      Files.delete(log);
    }
  }

  private static long bytesIn(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.filter(Files::isRegularFile).mapToLong(path -> path.toFile().length()).sum();
    }
  }
}
