package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowmill.format.PigText;
import dev.rowmill.format.Sql;
import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.job.Arrangements;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Sink;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.join.JoinLayout;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.work.ThreadExecutor;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Codec;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Growth;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What released versions wrote still verifies, and their specs keep their values. */
class StoredSamplesTest {
  private static final Pattern RECORD_OR_CONSTANT =
      Pattern.compile("\\w+(?=\\[)|(?<=type=|codec=)\\w+");

  /**
   * The samples of the first release whose values were wrong, with the reason that a repair gives.
   */
  private static final Map<String, String> CORRECTED =
      Map.ofEntries(
          Map.entry("093025c/ancestor", "a reference to an ancestor was not the row's own"),
          Map.entry("093025c/baskets", "the combinations of a unique list had a pattern"),
          Map.entry("093025c/cover", "unique, shuffle and cover had a pattern"),
          Map.entry("093025c/curve-grid", "its range was thinned out"),
          Map.entry("093025c/curve-range", "its curve was cut by a default"),
          Map.entry("093025c/email", "unique e-mail addresses were not valid"),
          Map.entry("093025c/email-locale", "addresses were not valid in every locale"),
          Map.entry("093025c/float", "a float was compared as a double"),
          Map.entry("093025c/low-bits", "its low bits were uneven"),
          Map.entry("093025c/shuffle", "unique, shuffle and cover had a pattern"),
          Map.entry("093025c/sorted-low-bits", "its low bits were all 0"),
          Map.entry("093025c/sorted-reference", "clustered: true"),
          Map.entry("093025c/string-lengths", "the lengths of unique strings came in turn"),
          Map.entry("093025c/tsv-quotes", "TSV now quotes a value that holds a quote"),
          Map.entry("093025c/unique", "unique, shuffle and cover had a pattern"),
          Map.entry("093025c/unused", "the unused parents had a pattern"));

  @TempDir Path dir;

  static List<String> kept() throws IOException {
    return folders().stream().filter(sample -> !CORRECTED.containsKey(sample)).toList();
  }

  static List<String> corrected() {
    return CORRECTED.keySet().stream().sorted().toList();
  }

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
    // A script is no folder, and has the test below. Tables need their modules, so theirs lie with
    // the command line's tests.
    Set<String> stored = new HashSet<>(Set.of("sql", "iceberg", "delta"));
    for (String sample : kept()) {
      Plan plan = Samples.plan(Samples.storage(Samples.STORED.resolve(sample)));
      stored.add(plan.format().name());
      RECORD_OR_CONSTANT
          .matcher(specOf(plan) + " " + plan.format())
          .results()
          .forEach(kind -> stored.add(kind.group()));
    }
    assertThat(stored).containsAll(FormatType.NAMES);
    assertThat(stored)
        .containsAll(
            Stream.of(
                    Values.class,
                    Domain.class,
                    Distribution.class,
                    Growth.class,
                    Kind.class,
                    Codec.class)
                .flatMap(StoredSamplesTest::variants)
                .toList());
  }

  @Test
  void theScriptForPsqlIsAsItWas() throws IOException {
    ByteArrayOutputStream script = new ByteArrayOutputStream();
    FileEncoder.writeStream(
        List.of(TableGenerator.of(Selection.of(spec("flat")))),
        FormatSettings.of(new Sql()),
        1,
        ByteSink.to(Channels.newChannel(script)));
    assertThat(Samples.STORED.resolve("093025c/flat.sql")).hasBinaryContent(script.toByteArray());
  }

  @ParameterizedTest
  @MethodSource("kept")
  void aRepairGivesTheStoredValues(String sample) throws Exception {
    Storage folder = Samples.copy(sample, dir.resolve("repaired"));
    Samples.copy(sample, dir.resolve("stored"));
    deleteParts(dir.resolve("repaired"));
    Samples.repair(folder);
    assertThat(Samples.faults(folder)).isEmpty();
    assertSameParts(dir.resolve("repaired"), dir.resolve("stored"));
    if (!sample.matches(".*(parquet|avro|gzip).*")) {
      assertThat(Samples.content(dir.resolve("repaired")))
          .isEqualTo(Samples.content(dir.resolve("stored")));
    }
  }

  @ParameterizedTest
  @MethodSource("kept")
  void theSpecStillGivesTheStoredValues(String sample) throws Exception {
    Plan stored = Samples.plan(Samples.copy(sample, dir.resolve("stored")));
    String name = sample.replaceFirst(".*/", "").replaceFirst("-.*", "");
    Spec spec =
        switch (name) {
          case "colspecs" ->
              Colspecs.parse(
                  23,
                  20,
                  List.of(
                      "i:1:20:z:0 l:1:1e12:u:3 f:1:1000:u:5 d:1:600000:z:5 s:20:200000:z:7 m:2:1:z:50 bs:3:500:z:20 bd:1:9:u:0"
                          .split(" ")));
          case "appended", "records" -> specOf(stored);
          default -> spec(name);
        };
    write(spec, stored);
    assertSameParts(dir.resolve("new"), dir.resolve("stored"));
  }

  @ParameterizedTest
  @MethodSource("corrected")
  void aRepairOfCorrectedValuesSaysWhyNotAndChangesNothing(String sample) throws IOException {
    Storage folder = Samples.copy(sample, dir);
    deleteParts(dir);
    Map<String, String> before = Samples.content(dir);
    assertThatThrownBy(() -> Samples.repair(folder))
        .hasMessageContainingAll(CORRECTED.get(sample), "CHANGELOG.md");
    assertThat(Samples.content(dir)).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("corrected")
  void besideACorrectedColumnTheOthersKeepTheirValues(String sample) throws IOException {
    Plan stored = Samples.plan(Samples.copy(sample, dir.resolve("stored")));
    String yaml = Files.readString(Samples.SPECS.resolve(sample.replaceFirst(".*/", "") + ".yaml"));
    write(
        SpecFile.read(
                Files.writeString(
                        dir.resolve("spec.yaml"),
                        yaml.replace("p.code, sorted", "p.code, clustered"))
                    .toString())
            .spec(),
        stored);
    String part = stored.partNames().get(0);
    String before = Files.readString(dir.resolve("stored").resolve(part));
    String now = Files.readString(dir.resolve("new").resolve(part));
    String corrected = "\"changed\":[^}]*|(?m)\t.*monitor.*";
    assertThat(now.replaceAll(corrected, "")).isEqualTo(before.replaceAll(corrected, ""));
    assertThat(now.equals(before)).isEqualTo(sample.endsWith("sorted-reference"));
  }

  @Test
  void aChangeToAnyValueOfAManifest2IsDamageAndOtherLineEndsAreNone() throws IOException {
    Storage folder = Samples.copy("manifest-2/flat-pig", dir);
    Path file = dir.resolve(FolderNames.MANIFEST);
    String whole = Files.readString(file);
    List<MatchResult> digits =
        Pattern.compile("\\d(?=[^\"\n]*\n|\")").matcher(whole).results().skip(1).toList();
    assertThat(digits).hasSizeGreaterThan(20);
    for (MatchResult digit : digits) {
      Files.writeString(
          file,
          new StringBuilder(whole)
              .replace(digit.start(), digit.end(), digit.group().equals("1") ? "2" : "1"));
      assertThatThrownBy(() -> Samples.faults(folder)).hasMessageContaining("is damaged");
    }
    Files.writeString(file, "\uFEFF" + whole.replace("\n", "\r\n").replace("  ", "\t"));
    assertThat(Samples.faults(folder)).isEmpty();
  }

  @Test
  void aRepairRefusesAnInputThatHasChangedAtTheSameLength() throws IOException {
    Path input = Files.writeString(dir.resolve("in.txt"), "a\nb\n");
    Spec spec =
        Spec.of(
            1,
            new Table(
                "t",
                9,
                List.of(
                    new Column(
                        "c",
                        new Values.File(
                            ScalarType.STRING, input.toString(), null, new Distribution.Uniform()),
                        0))));
    Storage folder = Samples.storage(dir.resolve("out"));
    Samples.run(
        new Job(
            List.of(TableSlice.of(Selection.of(spec))),
            FormatSettings.of(PigText.DEFAULT),
            new FolderSink(folder, false, null, 99, IfExists.REFUSE),
            List.of()));
    deleteParts(dir.resolve("out"));
    Files.writeString(input, "b\na\n");
    assertThatThrownBy(() -> Samples.repair(folder)).hasMessageEndingWith("in.txt has changed");
    Files.delete(input);
    assertThatThrownBy(() -> Samples.repair(folder))
        .hasMessageEndingWith("in.txt is missing, or has changed");
  }

  @Test
  void aNullAnywhereInAManifestIsDamage() throws IOException {
    Storage folder = Samples.copy("093025c/flat-pig", dir);
    ObjectMapper json = new ObjectMapper();
    JsonNode whole = json.readTree(dir.resolve(FolderNames.MANIFEST).toFile());
    List<String> places = placesIn(whole, "").toList();
    assertThat(places).contains("/parts/1", "/schemas/0", "/plan/division/spec/tables/0/columns/2");
    for (String place : places) {
      JsonNode damaged = whole.deepCopy();
      JsonNode owner = damaged.at(place.substring(0, place.lastIndexOf('/')));
      String key = place.substring(place.lastIndexOf('/') + 1);
      if (owner instanceof ArrayNode list) {
        list.setNull(Integer.parseInt(key));
      } else {
        ((ObjectNode) owner).putNull(key);
      }
      json.writeValue(dir.resolve(FolderNames.MANIFEST).toFile(), damaged);
      assertThatThrownBy(() -> Samples.faults(folder), place)
          .isInstanceOf(BadRequestException.class)
          .hasMessageContaining("is damaged");
    }
  }

  private static Stream<String> placesIn(JsonNode node, String place) {
    Stream<String> keys =
        node.isArray()
            ? IntStream.range(0, node.size()).mapToObj(Integer::toString)
            : node.propertyStream().map(Map.Entry::getKey);
    return keys.flatMap(key ->
        Stream.concat(
            Stream.of(place + "/" + key), placesIn(node.at("/" + key), place + "/" + key)));
  }

  /** Into the folder "new", with the stored plan's tables, cut and format. */
  private void write(Spec spec, Plan stored) throws IOException {
    Sink sink =
        new FolderSink(
            Samples.storage(dir.resolve("new")),
            stored.tableFolders(),
            (long) stored.layout().tables().get(0).counts().shards(),
            Long.MAX_VALUE,
            IfExists.REFUSE);
    Job job =
        new Job(stored.layout().slices(new BoundSpec(spec)), stored.format(), sink, List.of());
    Mappings mappings = MappingPlanner.DEFAULT.choose(job.tables(), 1);
    ThreadExecutor.QUIET.run(
        new Write(
            job,
            new Arrangements(job, stored.layout(), mappings),
            mappings,
            JoinLayout.Limits.DEFAULT,
            sink.committer(job, stored.layout(), mappings)),
        Totals.class);
  }

  private static Spec specOf(Plan plan) {
    return SpecReader.stored("", plan.spec());
  }

  private static void assertSameParts(Path folder, Path stored) throws Exception {
    List<String> parts =
        Samples.content(stored).keySet().stream().filter(name -> !name.startsWith("_")).toList();
    assertThat(parts).isNotEmpty();
    for (String part : parts) {
      assertThat(valuesOf(folder.resolve(part))).as(part).isEqualTo(valuesOf(stored.resolve(part)));
    }
  }

  /**
   * What an independent reader finds in Parquet, Avro and gzip, whose bytes may differ; else the
   * bytes.
   */
  private static String valuesOf(Path file) throws IOException, SQLException {
    if (file.toString().endsWith(".gz")) {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
        return new String(in.readAllBytes(), ISO_8859_1);
      }
    }
    StringBuilder values = new StringBuilder();
    if (file.toString().endsWith(".avro")) {
      try (DataFileReader<Object> records =
          new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
        records.forEach(values.append(records.getSchema())::append);
      }
    } else if (file.toString().endsWith(".parquet")) {
      try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
          Statement statement = duckDb.createStatement();
          ResultSet rows =
              statement.executeQuery("SELECT typeof(r) || r::VARCHAR FROM '" + file + "' r")) {
        while (rows.next()) {
          values.append(rows.getString(1));
        }
      }
    } else {
      values.append(Files.readString(file, ISO_8859_1));
    }
    return values.toString();
  }

  private static void deleteParts(Path folder) throws IOException {
    for (String name : Samples.content(folder).keySet()) {
      if (name.contains("part-")) {
        Files.delete(folder.resolve(name));
      }
    }
  }

  private static Spec spec(String name) {
    return SpecFile.read(Samples.SPECS.resolve(name + ".yaml").toString()).spec();
  }

  private static Stream<String> variants(Class<?> type) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .map(constant -> constant instanceof Kind kind ? kind.word() : constant.toString());
    }
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(StoredSamplesTest::variants)
        : Stream.of(type.getSimpleName());
  }
}
