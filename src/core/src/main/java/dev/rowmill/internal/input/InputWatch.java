package dev.rowmill.internal.input;

import dev.rowmill.spec.TextFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Notices input files that change during a run, also where it has read them already. */
public final class InputWatch implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<FileStore.Status> seen = new ArrayList<>();

  public InputWatch(Collection<TextFile> files) {
    for (TextFile file : files) {
      try {
        long modified =
            FileStore.of(file.location())
                .status(file.location())
                .map(FileStore.Status::modifiedMillis)
                .orElse(0L);
        seen.add(new FileStore.Status(file.location(), false, file.storedBytes(), modified));
      } catch (IOException e) {
        throw Reasons.cannotRead(file.location(), e);
      }
    }
  }

  public void check() throws IOException {
    for (FileStore.Status file : seen) {
      if (!FileStore.of(file.location()).status(file.location()).equals(Optional.of(file))) {
        throw new InputChangedException(file.location());
      }
    }
  }
}
