package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.format.JsonLines;
import dev.rowmill.internal.language.SpecKeys;
import dev.rowmill.internal.write.FormatType;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The schema for editors accepts what the parser does. */
class JsonSchemaIT {
  private static final Path FILE = Program.CHECKOUT.resolve("docs/spec.schema.json");

  @Test
  void itAcceptsEveryShippedSpecAndRefusesAnUnknownKey(@TempDir Path dir) throws IOException {
    Schema schema = schema();
    for (Path spec : specs(dir)) {
      // As YAML 1.2, with its aliases written out.
      String json =
          new ObjectMapper()
              .writeValueAsString(
                  new Load(LoadSettings.builder().build()).loadFromString(Files.readString(spec)));
      assertThat(schema.validate(json, InputFormat.JSON)).as(spec.toString()).isEmpty();
      assertThat(
              schema.validate(
                  json.replaceFirst("\"(type|colspec)\"", "\"typo\""), InputFormat.JSON))
          .isNotEmpty();
    }
  }

  @Test
  void everyShippedSpecSurvivesBeingWrittenAndReadAgain(@TempDir Path dir) throws IOException {
    Schema schema = schema();
    for (Path file : specs(dir)) {
      Spec spec = SpecFile.read(file.toString()).spec();
      String yaml = SpecFile.toYaml(spec);
      Spec again =
          SpecFile.read(Files.writeString(dir.resolve("again.yaml"), yaml).toString()).spec();
      assertThat(SpecFile.toYaml(again)).isEqualTo(yaml);
      assertThat(
              schema.validate(
                  new ObjectMapper()
                      .writeValueAsString(
                          new Load(LoadSettings.builder().build()).loadFromString(yaml)),
                  InputFormat.JSON))
          .isEmpty();
      for (Table table : spec.tables()) {
        RowRange last = new RowRange(Math.max(0, table.rows() - 100), table.rows());
        assertThat(again.table(table.name()).rows()).isEqualTo(table.rows());
        assertThat(Inputs.stream(new Selection(again, table.name(), last), new JsonLines()))
            .isEqualTo(Inputs.stream(new Selection(spec, table.name(), last), new JsonLines()));
      }
    }
  }

  @Test
  void itHasTheParsersKeysAndChoices() throws IOException {
    JsonNode schema = new ObjectMapper().readTree(FILE.toFile());
    Map.of(
            "",
            SpecKeys.TOP,
            "/$defs/table",
            SpecKeys.TABLE,
            "/$defs/changes",
            SpecKeys.CHANGES,
            "/$defs/perParent",
            SpecKeys.PER_PARENT,
            "/$defs/columnKeys",
            SpecKeys.COLUMN,
            "/$defs/distributionKeys",
            SpecKeys.DISTRIBUTION,
            "/$defs/case",
            SpecKeys.CASE,
            "/$defs/words",
            SpecKeys.WORDS,
            "/$defs/walk",
            SpecKeys.WALK,
            "/$defs/boundsKeys",
            SpecKeys.BOUNDS)
        .forEach((place, keys) ->
            assertThat(
                    schema.at(place + "/properties").properties().stream().map(Map.Entry::getKey))
                .containsExactlyInAnyOrderElementsOf(keys));
    Map.of(
            "/$defs/type/anyOf/0",
            SpecKeys.TYPES,
            "/$defs/distributionName",
            SpecKeys.DISTRIBUTIONS,
            "/$defs/columnKeys/properties/person",
            SpecKeys.PERSON,
            "/properties/format",
            FormatType.NAMES,
            "/properties/compression",
            SpecKeys.CODECS)
        .forEach((place, choices) ->
            assertThat(schema.at(place + "/enum"))
                .map(JsonNode::asString)
                .containsExactlyElementsOf(choices));
  }

  private static Schema schema() throws IOException {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(Files.readString(FILE));
  }

  private static List<Path> specs(Path dir) throws IOException {
    return Stream.concat(Shipped.specs().stream(), Stream.of(Inputs.writeSpec(dir))).toList();
  }
}
