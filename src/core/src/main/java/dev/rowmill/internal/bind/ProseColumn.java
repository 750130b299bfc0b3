package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.domain.Vocabulary;
import dev.rowmill.internal.domain.ZipfWords;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Decode;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.List;

/** Makes a column of words. Its vocabulary is always held, since each row needs many of them. */
final class ProseColumn {
  private static final long MOST_WORDS = 10_000_000;
  private static final long MOST_BYTES = 500_000_000;

  private ProseColumn() {}

  static Node bind(ColumnBinder owner, Values.Prose prose) {
    String location = prose.location();
    Distribution any = new Distribution.Uniform();
    Decode vocabulary =
        (Decode)
            new KeySpaces(owner.scope, owner.column, false)
                .of(
                    location == null
                        ? new Values.Keyed(Vocabulary.english(), any)
                        : new Values.File(ScalarType.STRING, location, prose.field(), any))
                .values();
    MappingTable table = vocabulary.table();
    Checks.range("the words of a vocabulary", table.cardinality(), 1, MOST_WORDS);
    Checks.range(
        "the bytes of a vocabulary", (long) table.valueBytes(table.cardinality()), 0, MOST_BYTES);
    table.check(text -> text.isBlank() ? "is no word; take its row out of " + table.name() : null);
    TextVector word = (TextVector) vocabulary.shape();
    Bounds sizes = prose.words();
    long longest = sizes.max() * (word.maxLength() + 1L) - 1;
    Footprint.checkRowBytes(longest);
    TextProfile profile =
        word.profile()
            .or(
                TextProfile.of(
                    Alphabet.of(sizes.max() > 1 ? " " : "").withEmpty(sizes.min() == 0)));
    RandomBits bits = owner.bits.fork("words");
    return new Call(
        new TextVector(ScalarType.STRING, (int) longest, 1, profile, 0),
        Traits.NONE,
        List.of(),
        footprint -> {
          if (location != null) {
            footprint.weights().add(table);
          }
        },
        (frame, out) -> {
          Resources resources = frame.sources().resources();
          ZipfWords words =
              resources.shared(
                  List.of(ZipfWords.class, vocabulary),
                  () ->
                      new ZipfWords(
                          location == null
                              ? table.build()
                              : requireNonNull(resources.tables().get(table)),
                          (int) table.cardinality(),
                          word));
          return words.loop(sizes, bits, frame.numbers().unscaled(), (TextVector) out);
        });
  }
}
