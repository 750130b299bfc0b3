package dev.rowmill.spec;

/** The request is wrong, and nothing was written. The message says where, and what is allowed. */
public class BadRequestException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadRequestException(String message) {
    super(message);
  }
}
