package dev.rowmill.internal.storage;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Failures of files, in plain words. */
public final class IoErrors {
  private IoErrors() {}

  /** One line, which names the file if the failure does. */
  public static String of(IOException failure) {
    if (failure instanceof FileSystemException file) {
      return file.getFile()
          + ": "
          + Objects.requireNonNullElseGet(file.getReason(), () -> unstated(file));
    }
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
        .lines()
        .findFirst()
        .orElse("");
  }

  /** An input that cannot be read before anything is written is a fault of the request. */
  public static BadRequestException cannotRead(String location, IOException failure) {
    String reason = of(failure);
    return new BadRequestException(
        "cannot read " + (reason.startsWith(location) ? reason : location + ": " + reason));
  }

  /** The failure behind those that runners and clients wrap it in. */
  public static Throwable innermost(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause;
  }

  private static String unstated(FileSystemException failure) {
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
}
