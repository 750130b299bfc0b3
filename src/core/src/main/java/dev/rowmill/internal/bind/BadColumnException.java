package dev.rowmill.internal.bind;

import dev.rowmill.spec.BadRequestException;

/** A column cannot be made as it is described. */
public final class BadColumnException extends BadRequestException {
  private static final long serialVersionUID = 1;

  private final String path;
  private final String reason;

  BadColumnException(String path, String reason) {
    super(path + ": " + reason);
    this.path = path;
    this.reason = reason;
  }

  /** The names of the table, the column and any nested ones, joined by dots. */
  public String path() {
    return path;
  }

  public String reason() {
    return reason;
  }
}
