package dev.rowmill.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.cli.Console;
import dev.rowmill.cli.Main;
import dev.rowmill.contract.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the command line in this JVM. */
final class InProcess {
  private InProcess() {}

  /** The arguments are separated by blanks. A tilde stands for a blank inside one. */
  static Program.Exit rowmill(Path directory, String arguments) {
    return rowmill(directory, arguments, "");
  }

  static synchronized Program.Exit rowmill(Path directory, String arguments, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream before = System.err;
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      String[] words =
          Stream.of(arguments.split(" +"))
              .filter(word -> !word.isEmpty())
              .map(word -> word.replaceAll("(?<=\\w)~", " "))
              .toArray(String[]::new);
      int code =
          Main.run(
              words,
              new Console(
                  directory,
                  new ByteArrayInputStream(input.getBytes(UTF_8)),
                  Channels.newChannel(out)));
      return new Program.Exit(code, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setErr(before);
    }
  }
}
