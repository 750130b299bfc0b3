package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.job.DataFile;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.work.Work;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Checks an output folder against its manifest. Each file that is there at its length is a group of
 * one task, which reads it.
 */
public final class Verification implements Work<String, String> {
  private static final long serialVersionUID = 1;
  private static final int BUFFER_BYTES = 1 << 18;

  private static final int PAGE_BYTES = 4096;

  /**
   * Direct, so that the bytes are copied once; aligned, since the kernel then copies far faster.
   */
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(BUFFER_BYTES + PAGE_BYTES).alignedSlice(PAGE_BYTES));

  /**
   * Something that is not as the manifest says.
   *
   * @param canBeRepaired false for a file that Rowmill did not write, and so does not remove
   */
  public record Fault(String file, String what, boolean canBeRepaired) {}

  private final Storage storage;
  private final List<String> toRead = new ArrayList<>();
  private final int[] groupStarts;
  private final transient Manifest manifest;
  private final transient FolderListing listing;

  /** Lists the folder. It will read the files that have their lengths and pass the test. */
  public Verification(Storage storage, Predicate<String> read) throws IOException {
    this.storage = storage;
    try {
      listing = new FolderListing(storage);
    } catch (BadRequestException e) {
      throw Checks.in(e, storage.toString());
    }
    Manifest found = listing.owner();
    if (found == null) {
      throw new BadRequestException(
          storage
              + " has no "
              + FolderNames.MANIFEST
              + (listing.unfinishedPlans().isEmpty()
                  ? ", so it is no folder that Rowmill wrote"
                  : "; its run is not finished, and --resume finishes it"));
    }
    manifest = found;
    manifest
        .files()
        .filter(listing::isInPlace)
        .map(DataFile::path)
        .filter(read)
        .forEach(toRead::add);
    groupStarts = IntStream.rangeClosed(0, toRead.size()).toArray();
  }

  public Plan plan() {
    return manifest.plan();
  }

  /** The rows and bytes that the folder should have. */
  public Totals size() {
    return Totals.of(manifest.parts());
  }

  @Override
  public int[] groupStarts() {
    return groupStarts;
  }

  @Override
  public Worker<String> newWorker(Resources resources, int cores) {
    return (file, joined) -> {
      CRC32C checksum = new CRC32C();
      ByteBuffer buffer = BUFFER.get();
      try (ReadableByteChannel in = storage.openChannel(toRead.get(file), 0)) {
        while (in.read(buffer.clear()) >= 0) {
          checksum.update(buffer.flip());
        }
      }
      return DataFile.textOf(checksum);
    };
  }

  @Override
  public String finish(int group, @Nullable String checksum, Resources resources) {
    return requireNonNull(checksum);
  }

  /** The folder's faults, given the checksums of the files that were read. */
  public List<Fault> faults(List<String> checksums) {
    List<Fault> faults = new ArrayList<>();
    Map<String, String> read = new HashMap<>();
    IntStream.range(0, toRead.size()).forEach(i -> read.put(toRead.get(i), checksums.get(i)));
    for (DataFile file : manifest.files().toList()) {
      Long length = listing.lengthOf(file.path());
      if (!listing.isInPlace(file)) {
        faults.add(
            new Fault(
                file.path(),
                length == null
                    ? "is missing"
                    : String.format(
                        Locale.ROOT, "has %,d bytes, but should have %,d", length, file.bytes()),
                true));
        continue;
      }
      String checksum = read.getOrDefault(file.path(), file.crc32c());
      if (!checksum.equals(file.crc32c())) {
        faults.add(
            new Fault(
                file.path(),
                "has the checksum " + checksum + ", but should have " + file.crc32c(),
                true));
      }
    }
    Optional<String> foreignCommit = listing.foreignCommit();
    foreignCommit.ifPresent(file ->
        faults.add(
            new Fault(file, "is from another program, which has changed the table since", false)));
    listing.strangers().stream()
        .filter(name -> foreignCommit.isEmpty() && name.matches("(?s)(.*/)?part-[^/]*"))
        .forEach(name ->
            faults.add(
                new Fault(
                    name,
                    "is named like a part, but the manifest does not list it; remove it",
                    false)));
    if (!listing.isWhole()) {
      faults.add(
          new Fault(
              listing.published() == null ? FolderNames.MANIFEST : FolderNames.SUCCESS,
              "is missing",
              true));
    }
    return faults;
  }

  /**
   * The job that remakes the files at fault. It refuses inputs that are not as they were, and
   * values that have been corrected since.
   */
  public Job repair(List<Fault> faults) throws IOException {
    if (!Set.of(plan().id()).containsAll(listing.unfinishedPlans())) {
      throw new BadRequestException(
          "another run is writing to "
              + storage
              + ", or was interrupted; finish it with --resume, or remove "
              + FolderNames.TEMPORARY);
    }
    if (listing.foreignCommit().isPresent()) {
      throw new BadRequestException(
          "cannot repair " + storage + ": " + TableCommit.refusal(listing.foreignCommit().get()));
    }
    Set<String> damaged = faults.stream().map(Fault::file).collect(Collectors.toSet());
    BitSet parts = new BitSet();
    IntStream.range(0, manifest.tasks().size())
        .filter(task ->
            manifest.tasks().get(task).stream().map(DataFile::path).anyMatch(damaged::contains))
        .forEach(parts::set);
    return RepairSink.job(
        storage,
        plan(),
        parts,
        manifest.schemas().stream().map(DataFile::path).anyMatch(damaged::contains));
  }
}
