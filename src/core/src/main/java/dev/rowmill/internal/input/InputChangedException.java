package dev.rowmill.internal.input;

import java.io.IOException;

/** An input is not as it was when it was indexed. */
public final class InputChangedException extends IOException {
  private static final long serialVersionUID = 1;

  /** How the message ends. Engines pass failures on as text, or as classes of their own. */
  public static final String MARK = " changed during the run";

  InputChangedException(String place) {
    super(place + MARK);
  }
}
