package dev.rowmill.internal.input;

import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.entry.KeySet;
import dev.rowmill.internal.entry.ValueStatsCollector;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads and checks files of values, on all cores, before anything is generated from them. */
public final class ValueFiles {
  /** Each run of a compressed file is decompressed from the file's start. */
  private static final long MAX_DECOMPRESSED_BYTES = 256_000_000;

  /**
   * A search for a repeat keeps this many keys or fingerprints at a time, and passes as often as it
   * must.
   */
  private static final long KEYS_PER_PASS = 1L << 28;

  private static final long FINGERPRINTS_PER_PASS = 1L << 22;

  private ValueFiles() {}

  /** A mapping file, which has each key below the cardinality once. */
  public static IndexedValues mapping(Location location, ScalarType type, long cardinality) {
    AtomicLong keyHashes = new AtomicLong();
    ValueFile file = open(location, type, new FileLayout.KeyAndValue());
    DecimalPoints points = new DecimalPoints(file);
    List<ValueStatsCollector> runs =
        Parallel.map(
            file.runs(),
            run -> {
              ValueStatsCollector stats = new ValueStatsCollector(type);
              long[] sum = {0};
              check(
                  file,
                  run,
                  points,
                  (key, bytes, from, length) -> {
                    if (key < 0 || key >= cardinality) {
                      throw new BadRequestException(
                          "the key "
                              + key
                              + " is out of range; with this cardinality, keys go from 0 to "
                              + (cardinality - 1));
                    }
                    sum[0] += RandomBits.redraw(key);
                    stats.accept(key, bytes, from, length);
                  });
              keyHashes.addAndGet(sum[0]);
              return stats;
            });
    points.check();
    IndexedValues domain = sum(file, runs, false);
    // The same sum of hashes means the same keys, but for a chance of 2^-64, and needs no memory.
    if (domain.cardinality() != cardinality
        || keyHashes.get()
            != LongStream.range(0, cardinality).parallel().map(RandomBits::redraw).sum()) {
      throw wrongKey(domain, cardinality);
    }
    return domain;
  }

  /** A value on each line, or with a field's name that field of a CSV file. */
  public static IndexedValues values(Location location, ScalarType type, @Nullable String field) {
    FileLayout layout =
        field == null
            ? new FileLayout.ValuePerLine()
            : CsvHeader.find(new FilePattern(location).single().location(), field);
    IndexedValues domain = index(open(location, type, layout));
    if (domain.cardinality() == 0) {
      throw new BadRequestException(location + " holds no values");
    }
    return domain;
  }

  /** For each value of a field of CSV, whether it holds anything. */
  static IndexedValues filled(IndexedValues field) {
    return index(
        new ValueFile(
            ScalarType.BOOLEAN,
            field.file(),
            new FileLayout.Filled((FileLayout.CsvField) field.layout(), field.type())));
  }

  private static IndexedValues index(ValueFile file) {
    DecimalPoints points = new DecimalPoints(file);
    AtomicBoolean hasEmpty = new AtomicBoolean();
    List<ValueStatsCollector> runs =
        Parallel.map(
            file.runs(),
            run -> {
              ValueStatsCollector stats = new ValueStatsCollector(file.type());
              if (check(file, run, points, stats)) {
                hasEmpty.set(true);
              }
              return stats;
            });
    points.check();
    return sum(file, runs, hasEmpty.get());
  }

  /** Refuses doubles that cannot be weights, and else returns them. */
  static IndexedValues checkWeights(IndexedValues weights) {
    if (weights.hasEmpty()) {
      forEach(
          filled(weights),
          (key, bytes, from, length) -> {
            if (bytes[from] == 0) {
              throw new BadRequestException(
                  "a weight cannot be empty; write 0 for a value that no row is to have");
            }
          });
    }
    double[] total = {0};
    forEach(
        weights,
        (key, bytes, from, length) -> {
          double weight = Double.longBitsToDouble(Words.get(bytes, from));
          Checks.weight(weight);
          total[0] += weight;
        });
    Checks.totalWeight(total[0]);
    return weights;
  }

  /** Refuses a file in which a value stands twice. */
  static void checkNoRepeats(IndexedValues domain) {
    long passes = domain.cardinality() / FINGERPRINTS_PER_PASS + 1;
    for (long pass = 0; pass < passes; pass++) {
      long remainder = pass;
      KeySet seen = new KeySet();
      forEach(
          domain,
          (key, bytes, from, length) -> {
            long fingerprint = fingerprint(bytes, from, length);
            if (fingerprint % passes == remainder && !seen.add(fingerprint)) {
              throw new BadRequestException(
                  "this value stands on an earlier line too, but the column needs values without repeats");
            }
          });
    }
  }

  /** Hands every entry to the sink in the file's order, which may refuse one. */
  public static void forEach(IndexedValues domain, EntrySink sink) {
    try {
      for (int run = 0; run < domain.firstKeys().size(); run++) {
        ValueFile.of(domain).read(run, domain.firstKeys().get(run), sink);
      }
    } catch (IOException e) {
      throw IoErrors.cannotRead(domain.file().location(), e);
    }
  }

  private static ValueFile open(Location location, ScalarType type, FileLayout layout) {
    FileIndex file =
        Indexer.lines(
            new FilePattern(location).single(),
            layout instanceof FileLayout.CsvField field
                ? new RecordSyntax(String.valueOf(field.separator()), false)
                : RecordSyntax.LINES);
    if (Decompression.isCompressed(file.location()) && file.bytes() > MAX_DECOMPRESSED_BYTES) {
      throw new BadRequestException(
          location
              + " holds more than the "
              + Quantities.formatBytes((double) MAX_DECOMPRESSED_BYTES)
              + " of values that a compressed file may; decompress it, so that workers can share the reading");
    }
    return new ValueFile(type, file, layout);
  }

  private static boolean check(ValueFile file, int run, DecimalPoints points, EntrySink sink) {
    try {
      return file.check(run, points, sink);
    } catch (IOException e) {
      throw IoErrors.cannotRead(file.file().location(), e);
    }
  }

  private static IndexedValues sum(
      ValueFile file, List<ValueStatsCollector> runs, boolean hasEmpty) {
    ValueStatsCollector all = new ValueStatsCollector(file.type());
    List<Long> firstKeys = new ArrayList<>();
    for (ValueStatsCollector run : runs) {
      firstKeys.add(all.count());
      all.add(run);
    }
    return new IndexedValues(
        all.type(), file.file(), file.layout(), all.stats(), List.copyOf(firstKeys), hasEmpty);
  }

  /**
   * Throws for a repeated key, which the reader gives its line, or returns the fault of a missing
   * one.
   */
  private static BadRequestException wrongKey(IndexedValues domain, long cardinality) {
    for (long first = 0; first < cardinality; first += KEYS_PER_PASS) {
      long least = first;
      BitSet seen = new BitSet();
      forEach(
          domain,
          (key, bytes, from, length) -> {
            if (key >= least && key - least < KEYS_PER_PASS) {
              if (seen.get((int) (key - least))) {
                throw new BadRequestException("the key " + key + " stands on an earlier line too");
              }
              seen.set((int) (key - least));
            }
          });
      if (seen.nextClearBit(0) < Math.min(KEYS_PER_PASS, cardinality - first)) {
        return new BadRequestException(
            domain.file().location()
                + ", line "
                + (domain.file().lines() + 1)
                + ": the file ends, but the key "
                + (first + seen.nextClearBit(0))
                + " is missing; it must have each key from 0 to "
                + (cardinality - 1));
      }
    }
    throw new AssertionError("every key is there once");
  }

  /** 62 bits: two of a billion different values share them with a chance of one in ten. */
  private static long fingerprint(byte[] bytes, int from, int length) {
    long hash = RandomBits.redraw(length);
    for (int at = from; at < from + length; at++) {
      hash = RandomBits.redraw(hash + bytes[at]);
    }
    return hash >>> 2;
  }
}
