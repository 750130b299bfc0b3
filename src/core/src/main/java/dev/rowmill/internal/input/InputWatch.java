package dev.rowmill.internal.input;

import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Notices input files that change during a run, also where it has read them already. */
public final class InputWatch implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Storage.Status> seen = new ArrayList<>();

  public InputWatch(List<Fingerprint> files) {
    for (Fingerprint file : files) {
      try {
        long modified =
            Storage.at(file.location()).status().map(Storage.Status::modifiedMillis).orElse(0L);
        seen.add(new Storage.Status(file.location(), false, file.bytes(), modified));
      } catch (IOException e) {
        throw IoErrors.cannotRead(file.location(), e);
      }
    }
  }

  public void check() throws IOException {
    for (Storage.Status file : seen) {
      if (!Storage.at(file.location()).status().equals(Optional.of(file))) {
        throw new InputChangedException(file.location());
      }
    }
  }
}
