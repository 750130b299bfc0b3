package dev.rowmill.internal.expr;

/**
 * A row's value does not exist, as after a division by zero. The message names the column and row.
 */
public final class RowFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RowFailedException(String message) {
    super(message);
  }
}
