package dev.rowmill.internal.generate;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.domain.Domains;
import dev.rowmill.internal.entry.CensusTaker;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Census;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One batch in the making: its steps, and where they get values from. */
final class Assembly {
  private static final int MAX_DEPTH = 200;

  private final Spec spec;
  private final Resources resources;
  private final Map<MappingTable, ? extends Lookup> joined;
  private final @Nullable LineReader lines;
  private final Steps steps;
  private final TableUses uses = new TableUses();

  /** The columns whose making is under way, the outermost first. */
  private final List<String> underWay = new ArrayList<>();

  Assembly(
      Spec spec,
      Resources resources,
      Map<MappingTable, ? extends Lookup> joined,
      @Nullable LineReader lines,
      Steps steps) {
    this.spec = spec;
    this.resources = resources;
    this.joined = joined;
    this.lines = lines;
    this.steps = steps;
  }

  Spec spec() {
    return spec;
  }

  Resources resources() {
    return resources;
  }

  Steps steps() {
    return steps;
  }

  TableUses uses() {
    return uses;
  }

  /** Makes a part of a column, and puts the column's path on a refusal that has none yet. */
  <T> T making(String path, String part, Supplier<T> maker) {
    String entry = part + path;
    int earlier = underWay.indexOf(entry);
    if (earlier >= 0) {
      List<String> cycle =
          underWay.subList(earlier, underWay.size()).stream()
              .map(other -> other.substring(1))
              .distinct()
              .toList();
      // Named by its first column, so that it is one fault from wherever it is reached.
      int first = cycle.indexOf(Collections.min(cycle));
      String order =
          IntStream.rangeClosed(0, cycle.size())
              .mapToObj(i -> cycle.get((first + i) % cycle.size()))
              .collect(Collectors.joining(" -> "));
      throw new BadColumnException(cycle.get(first), "it depends on itself, in the cycle " + order);
    }
    if (underWay.size() == MAX_DEPTH) {
      throw new BadColumnException(
          underWay.get(0).substring(1),
          "it is made from a chain of more than " + MAX_DEPTH / 2 + " other columns");
    }
    underWay.add(entry);
    try {
      return maker.get();
    } catch (BadRequestException e) {
      throw e instanceof BadColumnException
          ? e
          : new BadColumnException(path, String.valueOf(e.getMessage()));
    } finally {
      underWay.remove(underWay.size() - 1);
    }
  }

  /**
   * A domain's values at some keys: from the answers of a join, from a table in memory, or
   * computed.
   */
  ScalarVector values(String path, Domain domain, RandomBits bits, Rows keys) {
    MappingTable table = MappingTable.of(path, domain, bits);
    Lookup answers = joined.get(table);
    Lookup lookup = answers != null ? answers : resources.lookup(table);
    if (table.isLoaded()
        || (!(domain instanceof Domain.Listed)
            && (domain.type().kind() == Kind.STRING || domain.type().kind().isReal()))) {
      uses.lookupsPerRow().merge(table, (long) keys.capacity(), Long::sum);
    }
    ScalarVector vector;
    if (domain instanceof Domain.Loaded loaded) {
      vector = vectorFor(table, loaded.type(), loaded.census(), keys);
    } else if (lookup instanceof EntryIndex entries
        && (domain instanceof Domain.Listed || domain instanceof Domain.Faked)) {
      CensusTaker census = resources.census(table, entries);
      vector = vectorFor(table, census.type(), census.census(), keys);
    } else {
      steps.reserve(keys.capacity(), domain.maxBytes());
      VectorSource computed = Domains.computed(domain, bits, keys.capacity());
      if (lookup == null) {
        steps.addValues(() -> computed.fill(keys.numbers(), keys.count()));
        return computed.vector();
      }
      vector = computed.vector();
    }
    Runnable step =
        () ->
            requireNonNull(lookup, "a file's values need a table")
                .fill(keys.numbers(), keys.count(), vector);
    if (answers != null) {
      steps.addKeys(step);
    } else {
      steps.addValues(step);
    }
    return vector;
  }

  /** The vector claims to hold no character, so that no format quotes or refuses a line. */
  TextVector lines(Values.Input input, Rows rows) {
    steps.reserve(rows.capacity(), input.maxBytes());
    TextVector vector =
        new TextVector(ScalarType.STRING, (int) input.maxBytes(), Wording.NONE, rows.capacity());
    if (lines != null) {
      lines.addUser();
      steps.addValues(() -> lines.fill(rows.numbers(), rows.count(), vector));
    }
    return vector;
  }

  private ScalarVector vectorFor(MappingTable table, ScalarType type, Census census, Rows keys) {
    steps.reserve(keys.capacity(), census.maxBytes());
    return Entries.newVector(
        type, census, Wording.of(census.alphabet(), table.domain(), table.bits()), keys.capacity());
  }
}
