package dev.rowmill.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The specs under pipelines/. */
final class Shipped {
  static final Path FOLDER = Program.CHECKOUT.resolve("pipelines");

  private Shipped() {}

  static List<Path> specs() throws IOException {
    try (Stream<Path> paths = Files.walk(FOLDER, 2)) {
      List<Path> specs = paths.filter(path -> path.toString().endsWith(".yaml")).sorted().toList();
      assertThat(specs).hasSizeGreaterThanOrEqualTo(7);
      return specs;
    }
  }

  /** Those whose tables all end. */
  static List<Path> finite() throws IOException {
    return specs().stream().filter(spec -> !spec.endsWith("stream.yaml")).toList();
  }

  static Path spec(String name) {
    return FOLDER.resolve(name).resolve(name + ".yaml");
  }
}
