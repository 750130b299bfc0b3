package dev.rowmill.internal.folder;

import dev.rowmill.internal.job.DataFile;

/**
 * A whole data file.
 *
 * @param data with its final name
 * @param source where it lies now: that name, one in its plan's folder, or the ticket of an upload
 */
record StagedFile(DataFile data, String source) {
  static StagedFile inPlace(DataFile data) {
    return new StagedFile(data, data.path());
  }

  boolean isInPlace() {
    return source.equals(data.path());
  }
}
