package dev.rowmill.cli;

import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.parse.BadSpecException;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Turns whatever went wrong into a line on standard error and an exit code. */
final class Failures {
  static final int FAILED = 1;
  static final int BAD_REQUEST = 2;

  /** What a shell reports for a program that SIGPIPE ended. */
  static final int CLOSED_PIPE = 141;

  private static final Pattern OWN_FAILURE =
      Pattern.compile("dev\\.rowmill\\.[\\w.]+Exception: (.*)");

  /** Output could not be written. The message is ready for the user. */
  static final class WriteException extends IOException {
    private static final long serialVersionUID = 1;

    WriteException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private Failures() {}

  static WriteException cannotWrite(String place, String reason, Throwable cause) {
    return new WriteException("cannot write " + place + ": " + reason, cause);
  }

  static int report(Throwable failure, boolean verbose) {
    if (failure instanceof Console.ClosedPipeException) {
      return CLOSED_PIPE;
    }
    if (verbose) {
      failure.printStackTrace();
    }
    boolean badRequest =
        failure instanceof BadRequestException || failure instanceof CommandLine.ParameterException;
    String message =
        badRequest || failure instanceof WriteException
            ? String.valueOf(failure.getMessage())
            : reason(failure);
    List<String> lines =
        failure instanceof BadSpecException spec ? spec.faults() : List.of(message);
    lines.forEach(Failures::notice);
    return badRequest ? BAD_REQUEST : FAILED;
  }

  /** One line on standard error. */
  static void notice(String message) {
    System.err.println("rowmill: " + printable(message));
  }

  /** The innermost cause, which a runner wraps many times, in plain words. */
  static String reason(Throwable failure) {
    Throwable cause = IoErrors.innermost(failure);
    if (cause instanceof OutOfMemoryError) {
      return "out of memory; give Java more, as with JAVA_OPTS=-Xmx4g";
    }
    // Flink passes a failure on as text, behind the name of its class.
    Matcher own = OWN_FAILURE.matcher(cause.toString());
    if (own.find()) {
      return own.group(1);
    }
    if (cause instanceof IOException io && io.getMessage() != null) {
      return IoErrors.of(io);
    }
    return (cause + " (--verbose tells more)").lines().findFirst().orElseThrow();
  }

  /** Messages quote arguments, whose control characters must not reach the terminal. */
  static String printable(String message) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < message.length(); i++) {
      char c = message.charAt(i);
      shown.append(Character.isISOControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
    }
    return shown.toString();
  }
}
