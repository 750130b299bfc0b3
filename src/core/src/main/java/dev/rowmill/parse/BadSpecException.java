package dev.rowmill.parse;

import dev.rowmill.spec.BadRequestException;
import java.util.List;

/** All the faults of a spec file, in the order of their lines. */
public final class BadSpecException extends BadRequestException {
  private static final long serialVersionUID = 1;

  private final List<String> faults;

  public BadSpecException(List<String> faults) {
    super(String.join("\n", faults));
    this.faults = List.copyOf(faults);
  }

  /** The faults, each with its file, line and path. */
  public List<String> faults() {
    return faults;
  }
}
