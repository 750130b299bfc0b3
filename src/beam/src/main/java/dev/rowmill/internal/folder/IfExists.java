package dev.rowmill.internal.folder;

import java.io.Serializable;

/**
 * What a run may do with what its folder already holds. With neither, the folder must be empty.
 *
 * @param overwrite replace an earlier output, once the new one is whole
 * @param resume finish an interrupted run of the same plan, and refuse one of another
 */
public record IfExists(boolean overwrite, boolean resume) implements Serializable {
  public static final IfExists REFUSE = new IfExists(false, false);
}
