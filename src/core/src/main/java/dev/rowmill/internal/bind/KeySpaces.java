package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.domain.FakerRules;
import dev.rowmill.internal.entry.Entries;
import dev.rowmill.internal.entry.EntryIndex;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Texts;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Decode;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.input.IndexedValues;
import dev.rowmill.internal.input.InputFiles;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.mapping.ComputedTable;
import dev.rowmill.internal.mapping.FileTable;
import dev.rowmill.internal.mapping.ListTable;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes the {@link KeySpace} of a column, reading any file that it names. */
record KeySpaces(Scope scope, Column column, boolean isMapKey) {
  /** Whether a file of up to this many values has repeats is worth knowing in any case. */
  private static final long ALWAYS_CHECKED = 100_000;

  KeySpace of(Values.Chosen values) {
    if (values instanceof Values.Reference reference) {
      Scope parent = scope.binder.scopeOf(reference.table());
      return KeySpace.of(
          new KeySpace.Parent(
              reference,
              parent.table,
              parent.duplicates().repeat(parent.find(reference.column(), true).column())));
    }
    if (values instanceof Values.Keyed keyed) {
      Domain domain =
          KeySpace.fit(keyed.domain(), keyed.distribution(), scope.binder.rowsOf(scope.table));
      return new KeySpace(
          decode(domain), null, domain, null, domain.cardinality(), domain.cardinality());
    }
    return ofFile(values);
  }

  private KeySpace ofFile(Values.Chosen values) {
    InputFiles files = scope.binder.files;
    Distribution how = values.distribution();
    IndexedValues file =
        values instanceof Values.File plain
            ? Checks.under("file", () -> files.of(plain))
            : files.of((Values.MappingFile) values);
    MappingTable weights = null;
    boolean isDistinct = false;
    if (values instanceof Values.File plain
        && how.draws().orElse(null) instanceof Distribution.WeightedByFile by) {
      weights = new FileTable(Checks.under("weights", () -> files.weights(plain, by.field())));
    }
    boolean mustDiffer =
        isMapKey
            || how instanceof Distribution.Unique
            || (scope.isTable() && scope.table.unique().contains(column.name()));
    if (mustDiffer
        || (values instanceof Values.File
            && (how.isSequence() || file.cardinality() <= ALWAYS_CHECKED))) {
      isDistinct = Checks.under("file", () -> files.hasNoRepeats(file, mustDiffer));
    }
    Optional<IndexedValues> filled =
        values instanceof Values.File plain ? files.filled(plain) : Optional.empty();
    Node node =
        Mask.of(
            decode(file, new Traits(isDistinct, false)),
            filled.stream()
                .map(truths -> Mask.where(decode(truths, Traits.NONE), 1 << 1))
                .toList());
    return new KeySpace(node, null, null, weights, file.cardinality(), file.cardinality());
  }

  private static Node decode(IndexedValues file, Traits traits) {
    FileTable table = new FileTable(file);
    return new Decode(table, null, Entries.shapeOf(file.type(), file.stats(), table), traits);
  }

  Node decode(Domain domain) {
    RandomBits bits = scope.bitsOf(column).fork("domain");
    if (domain instanceof Domain.Numbered numbered) {
      return numbered(numbered, bits);
    }
    if (domain instanceof Domain.Listed list) {
      return scope.binder.lists.computeIfAbsent(
          list,
          unused -> {
            ListTable table = new ListTable(scope.pathOf(column), list);
            EntryIndex entries = table.build();
            return new Decode(
                table,
                entries,
                Entries.shapeOf(list.type(), entries, table),
                new Traits(list.hasNoRepeats(), isInOrder(list)));
          });
    }
    ComputedTable table = new ComputedTable(scope.pathOf(column), domain, bits);
    ScalarVector computed = table.source(0).vector();
    ScalarVector shape =
        !table.isFaked()
            ? computed
            : scope.binder.held.get(table) instanceof EntryIndex entries
                ? Entries.shapeOf(domain.type(), entries, table)
                : new TextVector(
                    domain.type(), domain.maxBytes(), TextProfile.of(Alphabet.any(), table), 0);
    boolean isSorted = domain instanceof Domain.Ordered || domain instanceof Domain.Patterned;
    return new Decode(table, null, shape, new Traits(domain.hasNoRepeats(), isSorted));
  }

  private Node numbered(Domain.Numbered domain, RandomBits bits) {
    long texts = domain.texts().cardinality();
    KeySampler uniform = KeySampler.of(new Distribution.Uniform(), texts, null);
    Node textKeys = Call.draw(RowNumber.NODE, bits.fork("texts"), Traits.NONE, uniform);
    Node numbers = decode(Domain.Range.integers(ScalarType.LONG, 1, domain.cardinality()));
    return Reference.withTraits(
        Texts.numbered(
            new Calls(scope.pathOf(column), true, scope.binder.calls, List.of()),
            new Reference(textKeys, texts, decode(domain.texts())),
            numbers,
            FakerRules.fakerOf(domain).filter(FakerRules::isAddress).isPresent()),
        Traits.DISTINCT);
  }

  private static boolean isInOrder(Domain.Listed list) {
    ScalarType type = list.type();
    Comparator<String> order =
        type.kind().hasLength()
            ? Comparator.comparing(value -> Literals.bytes(type, value), Arrays::compareUnsigned)
            : type.kind() == Kind.UUID
                ? String.CASE_INSENSITIVE_ORDER
                : Comparator.comparing(value -> Literals.value(type, value));
    return IntStream.range(1, list.values().size())
        .allMatch(i -> order.compare(list.values().get(i - 1), list.values().get(i)) <= 0);
  }
}
