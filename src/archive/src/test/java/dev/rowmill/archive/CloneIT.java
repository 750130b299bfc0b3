package dev.rowmill.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Folders;
import dev.rowmill.contract.Program;
import dev.rowmill.internal.plan.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the docs tell someone who starts from a clone. It tests the last commit. */
@Tag("installed")
class CloneIT {
  @TempDir static Path place;
  private static Path clone;

  @BeforeAll
  static void cloneTheCheckout() throws Exception {
    clone = place.resolve("my clone");
    Program.run(
            place,
            Map.of(),
            List.of(
                "git", "clone", "--quiet", Program.CHECKOUT.toUri().toString(), clone.toString()))
        .succeeded();
  }

  @Test
  void theReadmesFirstCommandPrintsWhatTheReadmeShows() throws Exception {
    List<String> shown =
        Files.readAllLines(clone.resolve("README.md")).stream()
            .dropWhile(line -> !line.startsWith("    $ "))
            .takeWhile(line -> !line.isEmpty())
            .map(line -> withoutTime(line.strip()))
            .toList();
    String script =
        shown.stream()
            .filter(line -> line.startsWith("$ "))
            .map(line -> "echo '" + line + "'; " + line.substring(2) + " 2>&1")
            .collect(Collectors.joining("\n"));

    assertThat(
            shell(clone, script)
                .lines()
                .filter(line -> !line.startsWith("rowmill: building"))
                .map(CloneIT::withoutTime))
        .hasSizeGreaterThan(3)
        .containsExactlyElementsOf(shown);
  }

  @Test
  void aProjectOutsideTheCheckoutEmbedsTheInstalledLibrary(@TempDir Path project) throws Exception {
    String manual = Files.readString(clone.resolve("docs/embedding.md"));
    Path repository = repositoryWithoutRowmill();
    String options = " --batch-mode --quiet -Dmaven.repo.local='" + repository + "'";
    shell(clone, firstMatch(manual, "(?m)^    (mvn install.*)") + options);
    Files.writeString(
        project.resolve("pom.xml"), pomWith(firstMatch(manual, "(?s)```xml\n(.*?)```")));
    Files.copy(
        clone.resolve("pipelines/embedding/src/main/java/dev/rowmill/example/TopProducts.java"),
        Files.createDirectories(project.resolve("src/main/java/dev/rowmill/example"))
            .resolve("TopProducts.java"));

    shell(
        project,
        "mvn compile exec:java -Dexec.mainClass=dev.rowmill.example.TopProducts -Dexec.args=sold.csv"
            + options);

    assertThat(Files.readAllLines(project.resolve("sold.csv")))
        .hasSize(10)
        .allMatch(line -> line.matches("[A-Za-z]+,\\d+"));
    Map.of("core", "spec/Spec", "formats", "format/Parquet", "beam", "beam/GenerateRows")
        .forEach((module, api) -> {
          String jar =
              repository
                  + "/dev/rowmill/rowmill-%1$s/%2$s/rowmill-%1$s-%2$s"
                      .formatted(module, Version.current());
          assertThat(entries(jar + "-sources.jar")).contains("dev/rowmill/" + api + ".java");
          assertThat(entries(jar + "-javadoc.jar"))
              .contains("dev/rowmill/" + api + ".html")
              .noneMatch(name -> name.contains("/internal/"));
        });
  }

  private static String pomWith(String dependencies) {
    return """
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>outside</groupId>
      <artifactId>outside</artifactId>
      <version>1</version>
      <properties><maven.compiler.release>25</maven.compiler.release></properties>
      <dependencies>%s</dependencies>
      <build>
        <plugins>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
          <plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.8.0</version></plugin>
        </plugins>
      </build>
    </project>
    """
        .formatted(dependencies);
  }

  /**
   * Links to what Maven has fetched already, so that nothing is installed into the user's own
   * repository.
   */
  private static Path repositoryWithoutRowmill() throws IOException {
    Path own = Path.of(System.getProperty("localRepository"));
    Path repository = Files.createDirectory(place.resolve("repository"));
    for (String name : Folders.names(own)) {
      if (!name.equals("dev")) {
        Files.createSymbolicLink(repository.resolve(name), own.resolve(name));
      }
    }
    return repository;
  }

  private static String withoutTime(String line) {
    return line.replaceAll(" in [\\d.]+ s \\(.*\\)", "");
  }

  private static String firstMatch(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1);
  }

  private static List<String> entries(String jar) {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.stream().map(ZipEntry::getName).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String shell(Path dir, String command) throws Exception {
    return Program.run(dir, Map.of(), List.of("bash", "-c", command)).succeeded().out();
  }
}
