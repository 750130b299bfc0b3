package dev.rowmill.internal.job;

import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.work.Work;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run into a {@link Sink}: {@link #start} once, {@link #stage} for each part on any machine,
 * then {@link #commit}. Nothing looks whole before that.
 */
public interface Committer extends Serializable {
  /** Hands a part's bytes to a sink. */
  interface Content {
    void writeTo(ByteSink sink) throws IOException;
  }

  /** A file of a partition, by its path from its table's folder. */
  record PartitionFile(String path, Content content) {}

  void start() throws IOException;

  /** The files of the tasks that an earlier run has finished, by their numbers. */
  default Map<Integer, List<DataFile>> kept() throws IOException {
    return Map.of();
  }

  /** Returns the files that it has made; none for a late attempt. */
  List<DataFile> stage(int part, Content content) throws IOException;

  /** Stages the files of one task of a partitioned table, all or none of them. */
  default List<DataFile> stage(int task, List<PartitionFile> files) throws IOException {
    throw new UnsupportedOperationException("this sink has no partitions");
  }

  /** Publishes the staged files and the kept ones, and returns the size of all. */
  Totals commit(List<DataFile> staged) throws IOException;

  /** An estimate of what is written so far. */
  Totals progress() throws IOException;

  /** The size of the output, once this machine sees that the run is committed. */
  Totals committed() throws IOException;

  /**
   * Cleans up after a failure, and throws its reason with any advice; unless it came only after the
   * commit.
   *
   * @param isEmbedded whether all workers are in this JVM
   */
  Totals recover(Throwable failure, String reason, boolean isEmbedded) throws IOException;

  /** Cleans up while the JVM stops, and says which command would finish the output, if any. */
  default Optional<String> interrupt() throws IOException {
    return Optional.empty();
  }

  /** Plain copies of compressed inputs, where the sink has room for any. */
  default Optional<PlainCopies> plainCopies() {
    return Optional.empty();
  }

  /** Work that makes the copies. */
  interface PlainCopies extends Work<String, String> {
    /** Where each copy lies, by the location of its input. */
    Map<String, String> locations();
  }
}
