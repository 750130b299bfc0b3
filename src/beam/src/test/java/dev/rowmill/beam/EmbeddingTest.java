package dev.rowmill.beam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.junit.jupiter.api.Test;
import org.slf4j.spi.SLF4JServiceProvider;

class EmbeddingTest {
  private static final Spec SPEC = Colspecs.parse(42, 10, List.of("i:1:5:u:0"));

  @Test
  void bringsNoRunnerCommandLineOrLoggingBackEnd() {
    assertThat(
            ServiceLoader.load(PipelineRunnerRegistrar.class).stream()
                .map(registrar -> registrar.type().getName()))
        .allMatch(name -> name.startsWith("org.apache.beam.sdk."));
    assertThat(ServiceLoader.load(SLF4JServiceProvider.class)).isEmpty();
    assertThat(System.getProperty("java.class.path"))
        .contains("beam-sdks-java-core")
        .doesNotContain("picocli", "hadoop", "log4j", "logback");
  }

  @Test
  void aWrongSettingGivesItsNameValueAndRange() {
    assertThatThrownBy(() -> GenerateFiles.from(SPEC).withShards(0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("shards must be from 1 to 1,000,000, but is 0");
    Table table = SPEC.tables().get(0);
    assertThatThrownBy(
            () -> GenerateRows.from(Spec.of(1, table, new Table("other", 1, table.columns()))))
        .hasMessageContaining("the spec has 2 tables");
  }

  @Test
  void showsItsSettingsAndLeavesTheOriginalAlone() {
    GenerateFiles plain = GenerateFiles.from(SPEC);
    assertThat(keys(plain.withShards(2).to("/data")))
        .containsExactlyInAnyOrder("table", "seed", "rows", "folder", "shards");
    assertThat(keys(plain)).containsExactlyInAnyOrder("table", "seed", "rows");
  }

  private static List<String> keys(GenerateFiles files) {
    return DisplayData.from(files).items().stream().map(DisplayData.Item::getKey).toList();
  }
}
