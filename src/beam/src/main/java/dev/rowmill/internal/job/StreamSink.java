package dev.rowmill.internal.job;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.storage.Draft;
import dev.rowmill.internal.storage.LocalDraft;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.storage.UploadDraft;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One file, or standard output, in row order. It is its own committer, for one run in this JVM. */
public final class StreamSink implements Sink, Committer {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Location location;
  private final boolean mayReplace;
  private final transient @Nullable WritableByteChannel standardOutput;
  private transient @Nullable Draft draft;
  private volatile Totals written = Totals.NONE;

  /**
   * {@code name} stands in messages. The location is what {@code standardOutput} leads to, if that
   * is given.
   */
  public StreamSink(
      String name,
      Location location,
      @Nullable WritableByteChannel standardOutput,
      boolean mayReplace) {
    this.name = name;
    this.location = location;
    this.standardOutput = standardOutput;
    this.mayReplace = mayReplace;
  }

  @Override
  public Location location() {
    return location;
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public PartCounts counts(TableSlice table, FormatSettings format) {
    return new PartCounts(1, 1);
  }

  @Override
  public Committer committer(Job job, PartLayout layout, Mappings mappings) throws IOException {
    checkOneTable(job);
    mappings.refuseJoins(
        "one stream",
        "; add --runner=FlinkRunner to write a folder with a join, which spills to disk");
    checkReplaceable();
    if (!isInPlace()) {
      job.refuseEndless("a file");
    } else if (!job.format().type().isReadableWhileWritten()) {
      job.refuseEndless(job.format().name());
    }
    return this;
  }

  /** Refuses a job whose rows could not be read while they are written. */
  public void checkInPlace(Job job) throws IOException {
    checkOneTable(job);
    if (!location.isLocal()) {
      throw new BadRequestException(
          "a file at "
              + location
              + " appears only when it is whole; --live writes to a pipe, a local file or Kafka");
    }
    job.guardInputsFrom(location);
    checkReplaceable();
  }

  /** A channel whose bytes appear at once, also in a file. */
  public WritableByteChannel openInPlace() throws IOException {
    if (isInPlace()) {
      start();
      return requireNonNull(draft).channel();
    }
    Files.createDirectories(requireNonNull(location.localPath().getParent()));
    return FileChannel.open(
        location.localPath(),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.WRITE);
  }

  /** Whether it is standard output, a device or a pipe. */
  public boolean isInPlace() throws IOException {
    return standardOutput != null
        || (location.isLocal() && LocalDraft.isWrittenInPlace(location.localPath()));
  }

  private static void checkOneTable(Job job) {
    if (job.tables().size() > 1 && !job.format().isScript()) {
      throw new BadRequestException(
          "one stream holds one table; choose one of "
              + job.tables().stream().map(TableSlice::name).collect(Collectors.joining(", "))
              + " with --table, or name a folder with -f");
    }
    if (job.format().tableType().isPresent()) {
      throw new BadRequestException(
          "a table of " + job.format().name() + " is a folder; name one with -f");
    }
  }

  private void checkReplaceable() throws IOException {
    if (!mayReplace
        && !isInPlace()
        && (location.isLocal()
            ? Files.isRegularFile(location.localPath())
            : Storage.at(location).status().isPresent())) {
      throw new BadRequestException("'" + name + "' exists; add --overwrite to replace it");
    }
  }

  @Override
  public void start() throws IOException {
    draft =
        standardOutput != null ? new Draft.InPlace(standardOutput) : Storage.at(location).draft();
  }

  @Override
  public List<DataFile> stage(int part, Content content) throws IOException {
    ByteSink channel = ByteSink.to(requireNonNull(draft).channel());
    content.writeTo((bytes, rows) -> {
      Totals after = new Totals(written.rows() + rows, written.bytes() + bytes.remaining());
      channel.accept(bytes, rows);
      written = after;
    });
    return List.of(new DataFile(name, written.rows(), written.bytes(), ""));
  }

  @Override
  public Totals commit(List<DataFile> staged) throws IOException {
    try (Draft whole = requireNonNull(draft)) {
      whole.publish();
    }
    return Totals.of(staged);
  }

  @Override
  public Totals progress() {
    return written;
  }

  @Override
  public Totals committed() {
    return written;
  }

  @Override
  public Totals recover(Throwable failure, String reason, boolean isEmbedded) throws IOException {
    try (Draft unused = draft) {
      throw new IOException(reason);
    }
  }

  /** An upload would else stay open, and be paid for. */
  @Override
  public Optional<String> interrupt() throws IOException {
    if (draft instanceof UploadDraft upload) {
      upload.close();
    }
    return Optional.empty();
  }
}
