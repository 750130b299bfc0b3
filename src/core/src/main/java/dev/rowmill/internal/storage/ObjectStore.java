package dev.rowmill.internal.storage;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A storage that cannot rename. A file is uploaded to its final name, and appears there only when
 * its upload is completed; an upload that is aborted first never appears.
 */
public interface ObjectStore extends Storage {
  /** A file on its way up. Writing does not wait for the store, until too much is under way. */
  interface Upload {
    /** Closing it sends the rest, without waiting for that. */
    WritableByteChannel channel();

    /**
     * Closes the channel, waits until the store has all of it, and returns the ticket with which
     * any machine can complete it.
     */
    String ticket() throws IOException;

    void abort() throws IOException;
  }

  /** An upload that is neither completed nor aborted. */
  record OpenUpload(String file, String id) {}

  Upload upload(String file) throws IOException;

  /** The {@link OpenUpload#id} in a ticket. */
  String uploadId(String ticket);

  /** Makes the files appear, each by its ticket. */
  void complete(Map<String, String> tickets) throws IOException;

  /** Those of all files at or below this place. */
  List<OpenUpload> openUploads() throws IOException;

  void abort(List<OpenUpload> uploads) throws IOException;

  /** What changes whenever the content of the file does; empty if there is none. */
  Optional<String> version(String file) throws IOException;

  /**
   * Writes a small file only if it is still at that version, or still missing, and says whether it
   * has.
   */
  boolean putIf(String file, Optional<String> version, byte[] content) throws IOException;

  /** Deletes a file unless it has changed since that version, where the store can tell. */
  void deleteIf(String file, String version) throws IOException;

  @Override
  default void createFolder(String folder) {}

  @Override
  default void deleteEmptyFolders(List<String> folders) {}

  @Override
  default void rename(Map<String, String> newNames) {
    throw new UnsupportedOperationException("an object store would have to copy");
  }
}
