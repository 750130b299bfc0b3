package dev.rowmill.internal.folder;

import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.input.Indexer;
import dev.rowmill.internal.plan.MapReduce;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * Checks an output folder against its manifest. Each file that is there at its length is a group of
 * one task, which reads it.
 */
public final class Verification implements MapReduce<String, String> {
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
  private final transient Manifest manifest;
  private final transient Survey survey;

  /** Of the files that have their lengths, it reads those that pass the test. */
  public Verification(Storage storage, Predicate<String> read) throws IOException {
    this.storage = storage;
    try {
      survey = new Survey(storage);
    } catch (BadRequestException e) {
      throw e.in(storage.toString());
    }
    Manifest found = survey.owner();
    if (found == null) {
      throw new BadRequestException(
          storage
              + " has no "
              + Layout.MANIFEST
              + (survey.unfinishedPlans().isEmpty()
                  ? ", so it is no folder that Rowmill wrote"
                  : "; its run is not finished, and --resume finishes it"));
    }
    manifest = found;
    manifest.files().filter(survey::isInPlace).map(Receipt::name).filter(read).forEach(toRead::add);
  }

  public Plan plan() {
    return manifest.plan();
  }

  /** The rows and bytes that the folder should have. */
  public Tally size() {
    return Tally.of(manifest.parts());
  }

  @Override
  public int groups() {
    return toRead.size();
  }

  @Override
  public int tasks(int group) {
    return 1;
  }

  @Override
  public double shuffledBytes() {
    return 0;
  }

  @Override
  public String map(int group, int task, Resources unused) throws IOException {
    CRC32C checksum = new CRC32C();
    ByteBuffer buffer = BUFFER.get();
    try (ReadableByteChannel in = storage.openChannel(toRead.get(group))) {
      while (in.read(buffer.clear()) >= 0) {
        checksum.update(buffer.flip());
      }
    }
    return Receipt.textOf(checksum);
  }

  @Override
  public String reduce(int group, Iterator<String> checksum, Resources unused) {
    return checksum.next();
  }

  /** From the results of all groups. */
  public List<Fault> faults(List<String> checksums) {
    List<Fault> faults = new ArrayList<>();
    Map<String, String> read = new HashMap<>();
    IntStream.range(0, toRead.size()).forEach(i -> read.put(toRead.get(i), checksums.get(i)));
    for (Receipt file : manifest.files().toList()) {
      Long length = survey.lengthOf(file.name());
      if (!survey.isInPlace(file)) {
        faults.add(
            new Fault(
                file.name(),
                length == null
                    ? "is missing"
                    : String.format(
                        Locale.ROOT, "has %,d bytes, but should have %,d", length, file.bytes()),
                true));
        continue;
      }
      String checksum = read.getOrDefault(file.name(), file.crc32c());
      if (!checksum.equals(file.crc32c())) {
        faults.add(
            new Fault(
                file.name(),
                "has the checksum " + checksum + ", but should have " + file.crc32c(),
                true));
      }
    }
    survey.strangers().stream()
        .filter(name -> name.matches("(.*/)?part-.*"))
        .forEach(
            name ->
                faults.add(
                    new Fault(
                        name,
                        "is named like a part, but the manifest does not list it; remove it",
                        false)));
    if (!survey.isWhole()) {
      faults.add(
          new Fault(
              survey.published() == null ? Layout.MANIFEST : Layout.SUCCESS, "is missing", true));
    }
    return faults;
  }

  /**
   * A run that remakes the files at fault. It refuses inputs that are not as they were, and values
   * that have been corrected since.
   */
  public FolderRun repair(List<Fault> faults) {
    if (!Set.of(plan().id()).containsAll(survey.unfinishedPlans())) {
      throw new BadRequestException(
          "another run is writing to "
              + storage
              + ", or was interrupted; finish it with --resume, or remove "
              + Layout.TEMPORARY);
    }
    Optional<ValueChanges.Change> change = ValueChanges.find(plan());
    // Where the bytes must be the same, they will show whether a doubtful change is one.
    if (change.isPresent() && (change.get().isCertain() || ValueChanges.hasOlderEncoding(plan()))) {
      throw new BadRequestException("cannot repair " + storage + ": " + change.get().explanation());
    }
    plan().inputs().forEach(Indexer::checkUnchanged);
    Set<String> damaged = faults.stream().map(Fault::file).collect(Collectors.toSet());
    BitSet parts = new BitSet();
    IntStream.range(0, manifest.parts().size())
        .filter(part -> damaged.contains(manifest.parts().get(part).name()))
        .forEach(parts::set);
    return FolderRun.repairing(storage, plan(), parts);
  }
}
