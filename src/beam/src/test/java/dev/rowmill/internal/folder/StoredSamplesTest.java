package dev.rowmill.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.format.Format;
import dev.rowmill.format.Sql;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.OrderedStream;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.FileLayout;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What released versions wrote still verifies, and their specs keep their values. */
class StoredSamplesTest {
  private static final Pattern KIND = Pattern.compile("\"(?:kind|codec)\" : \"(\\w+)\"");

  @TempDir Path dir;

  static List<String> folders() throws IOException {
    return Samples.folders();
  }

  @ParameterizedTest
  @MethodSource("folders")
  void everySampleVerifiesWhereItLies(String sample) throws IOException {
    assertThat(Samples.faults(Samples.storage(Samples.STORED.resolve(sample)))).isEmpty();
  }

  /** A new variant needs a folder that uses it, stored under the name of the next release. */
  @Test
  void everyVariantHasASample() throws IOException {
    // A script is no folder, and has the test below.
    Set<String> stored = new HashSet<>(Set.of(Sql.class.getSimpleName()));
    for (String sample : folders()) {
      KIND.matcher(Files.readString(Samples.STORED.resolve(sample).resolve(Layout.MANIFEST)))
          .results()
          .forEach(kind -> stored.add(kind.group(1)));
    }
    assertThat(stored)
        .containsAll(
            Stream.of(
                    Values.class,
                    Domain.class,
                    Distribution.class,
                    FileLayout.class,
                    Growth.class,
                    Format.class,
                    Kind.class,
                    Codec.class)
                .flatMap(StoredSamplesTest::variants)
                .toList());
  }

  @Test
  void theScriptForPsqlIsAsItWas() throws IOException {
    ByteArrayOutputStream script = new ByteArrayOutputStream();
    OrderedStream.write(
        List.of(new TableGenerator(Selection.of(spec("flat")))),
        new Sql(),
        1,
        ByteSink.to(Channels.newChannel(script)));
    assertThat(Samples.STORED.resolve("093025c/flat.sql")).hasBinaryContent(script.toByteArray());
  }

  @ParameterizedTest
  @MethodSource("folders")
  void aRepairGivesTheStoredBytes(String sample) throws IOException {
    Storage folder = Samples.copy(sample, dir);
    Map<String, String> before = Samples.content(dir);
    deleteParts();
    Samples.repair(folder);
    assertThat(Samples.content(dir)).isEqualTo(before);
  }

  private void deleteParts() throws IOException {
    for (String name : Samples.content(dir).keySet()) {
      if (name.contains("part-")) {
        Files.delete(dir.resolve(name));
      }
    }
  }

  private static Spec spec(String name) {
    return SpecFile.read(Samples.SPECS.resolve(name + ".yaml").toString()).spec();
  }

  private static Stream<String> variants(Class<?> type) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants()).map(Object::toString);
    }
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(StoredSamplesTest::variants)
        : Stream.of(type.getSimpleName());
  }
}
