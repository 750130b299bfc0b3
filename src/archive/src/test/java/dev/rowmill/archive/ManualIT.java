package dev.rowmill.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program;
import dev.rowmill.internal.plan.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The small archive, and the manual inside it. A block of code whose first line names a file is
 * saved as that, and a command behind a dollar sign must print the lines below it.
 */
@Tag("installed")
class ManualIT {
  private static final String NAME = "rowmill-" + Version.current();
  private static final Path ARCHIVE = Program.CHECKOUT.resolve("target/" + NAME + ".tar.gz");
  private static final Pattern FILE =
      Pattern.compile("(?s)```\\w+\n((?:#|--|//) (\\w+\\.\\w+)\n.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^    \\$ (.*)\n((?:\n?    (?!\\$ ).*\n)*)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]*))?\\)");

  @TempDir static Path place;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    Program.run(place, Map.of(), List.of("tar", "-xzf", ARCHIVE.toString())).succeeded();
    home = place.resolve(NAME);
  }

  static List<String> pages() throws IOException {
    try (Stream<Path> paths = Files.walk(home)) {
      return paths
          .map(path -> home.relativize(path).toString())
          .filter(name -> name.endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  static List<String> pagesWithCommands() throws IOException {
    List<String> pages = new ArrayList<>();
    for (String page : pages()) {
      if (Files.readString(home.resolve(page)).contains("\n    $ ")) {
        pages.add(page);
      }
    }
    assertThat(pages).hasSizeGreaterThan(10);
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void eachCommandPrintsWhatThePageShows(String page, @TempDir Path dir) throws Exception {
    String text = Files.readString(home.resolve(page));
    for (String folder : List.of("bin", "lib", "pipelines")) {
      Files.createSymbolicLink(dir.resolve(folder), home.resolve(folder));
    }
    for (MatchResult file : FILE.matcher(text).results().toList()) {
      Files.writeString(dir.resolve(file.group(2)), file.group(1));
    }

    for (MatchResult command : COMMAND.matcher(text).results().toList()) {
      // The line that ends a run is on standard error, and has its time.
      String shown = command.group(2).replaceAll("(?m)^    (Wrote .*\n)?", "");
      assertThat(shell(dir, command.group(1)).succeeded().out())
          .as(command.group(1))
          .isEqualTo(shown);
    }
  }

  @Test
  void everyLinkLeadsToAFileAndAHeadingInTheArchive() throws IOException {
    List<String> broken = new ArrayList<>();
    for (String page : pages()) {
      Path file = home.resolve(page);
      for (MatchResult link : LINK.matcher(Files.readString(file)).results().toList()) {
        Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchorsOf(target).contains(link.group(2)))) {
          broken.add(page + " " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void itIsUnderAHundredMegabytes() throws IOException {
    assertThat(Files.size(ARCHIVE)).isLessThan(100_000_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-r 1 i:1:5:u:0 -f out --runner=FlinkRunner",
        "-r 1 i:1:5:u:0 -f out --runner=SparkRunner",
        "-r 1 i:1:5:u:0 -f out -m 1 -D a=b",
        "-r 1 i:1:5:u:0 -f s3://lake/out",
        "-r 1 i:1:5:u:0 -f kafka://127.0.0.1:1",
        "import t.csv -f out"
      })
  void whatItLacksNamesTheFullArchive(String arguments, @TempDir Path dir) throws Exception {
    Files.writeString(dir.resolve("t.csv"), "id\n1\n");

    Program.Exit exit = shell(dir, "rowmill " + arguments);

    assertThat(exit.err()).contains("rowmill-VERSION-full.tar").hasLineCount(1);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(dir.resolve("out")).doesNotExist();
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }

  private static Program.Exit shell(Path dir, String command) throws Exception {
    String path =
        String.join(
            ":",
            home + "/bin",
            System.getProperty("java.home") + "/bin",
            Program.installed("READERS_HOME") + "/bin",
            System.getenv("PATH"));
    // Were S3's jars there after all, they would ask no other machine.
    Map<String, String> environment =
        Map.of(
            "PATH",
            path,
            "XDG_CACHE_HOME",
            place + "/cache",
            "LC_ALL",
            "C.UTF-8",
            "AWS_ENDPOINT_URL",
            "http://127.0.0.1:1",
            "AWS_REGION",
            "us-east-1",
            "AWS_ACCESS_KEY_ID",
            "none",
            "AWS_SECRET_ACCESS_KEY",
            "none",
            "AWS_EC2_METADATA_DISABLED",
            "true");
    return Program.run(dir, environment, List.of("bash", "-c", command));
  }
}
