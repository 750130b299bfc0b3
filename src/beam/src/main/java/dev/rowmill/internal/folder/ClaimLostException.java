package dev.rowmill.internal.folder;

import dev.rowmill.internal.storage.Storage;
import java.io.IOException;

/** A machine does not find the claim that its run left in the output folder. */
public final class ClaimLostException extends IOException {
  private static final long serialVersionUID = 1;

  /** How the message starts. Engines pass failures on as text, or as classes of their own. */
  public static final String MARK = "a worker cannot see this run's files in ";

  ClaimLostException(Storage folder) {
    super(
        MARK
            + folder
            + ": either the workers do not share that folder, or another run has taken it over");
  }
}
