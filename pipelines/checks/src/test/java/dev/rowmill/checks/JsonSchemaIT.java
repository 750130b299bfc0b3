package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.rowmill.contract.Inputs;
import dev.rowmill.contract.Program;
import dev.rowmill.parse.SpecFile;
import dev.rowmill.parse.SpecKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The schema for editors accepts what the parser does. */
class JsonSchemaIT {
  private static final Path FILE = Program.CHECKOUT.resolve("docs/spec.schema.json");

  @Test
  void itAcceptsEveryShippedSpecAndRefusesAnUnknownKey(@TempDir Path dir) throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Files.readString(FILE));
    for (Path spec :
        Stream.concat(Shipped.specs().stream(), Stream.of(Inputs.writeSpec(dir))).toList()) {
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
  void itHasTheParsersKeysAndChoices() throws IOException {
    JsonNode schema = new ObjectMapper().readTree(FILE.toFile());
    Map.of(
            "",
            SpecKeys.TOP,
            "/$defs/table",
            SpecKeys.TABLE,
            "/$defs/perParent",
            SpecKeys.PER_PARENT,
            "/$defs/columnKeys",
            SpecKeys.COLUMN,
            "/$defs/distributionKeys",
            SpecKeys.DISTRIBUTION,
            "/$defs/boundsKeys",
            SpecKeys.BOUNDS)
        .forEach(
            (place, keys) ->
                assertThat(
                        schema.at(place + "/properties").properties().stream()
                            .map(Map.Entry::getKey))
                    .containsExactlyInAnyOrderElementsOf(keys));
    Map.of(
            "/$defs/type/anyOf/0",
            SpecKeys.TYPES,
            "/$defs/distributionName",
            SpecKeys.DISTRIBUTIONS,
            "/properties/format",
            SpecFile.OUTPUT_CHOICES.get("format"),
            "/properties/compression",
            SpecFile.OUTPUT_CHOICES.get("compression"))
        .forEach(
            (place, choices) ->
                assertThat(schema.at(place + "/enum"))
                    .map(JsonNode::asText)
                    .containsExactlyElementsOf(choices));
  }
}
