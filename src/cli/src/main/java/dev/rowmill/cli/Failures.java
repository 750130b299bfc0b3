package dev.rowmill.cli;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.HexFormat;
import java.util.Objects;
import picocli.CommandLine;

/** Turns whatever went wrong into a line on standard error and an exit code. */
final class Failures {
  static final int FAILED = 1;
  static final int BAD_REQUEST = 2;

  /** What a shell reports for a program that SIGPIPE ended. */
  static final int CLOSED_PIPE = 141;

  /** Output could not be written. The message is ready for the user. */
  static final class WriteException extends IOException {
    private static final long serialVersionUID = 1;

    WriteException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private Failures() {}

  static int report(Throwable failure, boolean verbose) {
    if (failure instanceof StreamOutput.ClosedPipeException) {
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
    System.err.println("rowmill: " + printable(message));
    return badRequest ? BAD_REQUEST : FAILED;
  }

  /** The innermost cause, which a runner wraps many times, in plain words. */
  static String reason(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof OutOfMemoryError) {
      return "out of memory; give Java more, as with JAVA_OPTS=-Xmx4g";
    }
    if (cause instanceof FileSystemException file) {
      return file.getFile()
          + ": "
          + Objects.requireNonNullElseGet(file.getReason(), () -> unstatedReason(file));
    }
    String message =
        cause instanceof IOException && cause.getMessage() != null
            ? cause.getMessage()
            : cause + " (--verbose tells more)";
    return message.lines().findFirst().orElse(message);
  }

  private static String unstatedReason(FileSystemException failure) {
    if (failure instanceof AccessDeniedException) {
      return "Permission denied";
    }
    if (failure instanceof NoSuchFileException) {
      return "No such file or directory";
    }
    return failure instanceof NotDirectoryException || failure instanceof FileAlreadyExistsException
        ? "Not a directory"
        : failure.getClass().getSimpleName();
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
