package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.ExecutorContract;
import dev.rowmill.contract.Folders;
import dev.rowmill.contract.LakeTables;
import dev.rowmill.contract.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With no runner named. */
@Tag("slow")
class ThreadsContractIT extends ExecutorContract {
  ThreadsContractIT() {
    super("");
  }

  @ParameterizedTest
  @CsvSource({"-m 2,false", "-m 2 --targetParallelism=2,true", "-m 2 --mapping join,true"})
  void beamStartsOnlyForAJoinOrOneOfItsOptions(String flags, boolean starts, @TempDir Path dir)
      throws Exception {
    Program.run(
            dir,
            Map.of("JAVA_OPTS", "-Xlog:class+load:file=classes"),
            Program.command(Program.LAUNCHER, "-f out -r 99 s:5:9:u:0 " + flags))
        .succeeded();
    String classes = Files.readString(dir.resolve("classes"));
    assertThat(classes)
        .contains("dev.rowmill.internal.job.Write")
        .doesNotContain("org.apache.hadoop", "software.amazon", "org.apache.iceberg", "io.delta");
    assertThat(classes.contains("org.apache.beam")).isEqualTo(starts);
  }

  @Test
  void aHeapThatIsTooSmallToGroupTheRowsIsRefusedAndNamesAreUtf8InAnyLocale(@TempDir Path dir)
      throws Exception {
    LakeTables.spec(dir);
    Map<String, String> small = Map.of("JAVA_OPTS", "-Xmx64m", "LC_ALL", "C");

    assertThat(
            Program.run(
                    dir,
                    small,
                    Program.command(
                        Program.LAUNCHER, "lake.yaml --table sales -r 50M --order-by count"))
                .err())
        .contains(
            "grouping the rows of sales with no runner would need a heap of",
            "--runner=FlinkRunner");
    Program.run(
            dir, small, Program.command(Program.LAUNCHER, "lake.yaml --partition-by name -f out"))
        .succeeded();
    Program.run(dir, small, Program.command(Program.LAUNCHER, "verify out")).succeeded();
    assertThat(Folders.digests(dir.resolve("out"))).containsKey("awkward/name=é😀/part-00000.csv");
  }

  /** A stand-in for java shows what the launcher hands it. */
  @Test
  void theLauncherReadsNoArgumentButTheRunner(@TempDir Path dir) throws Exception {
    Path java = Files.createDirectories(dir.resolve("jdk/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n").toFile().setExecutable(true);
    Files.writeString(dir.resolve("s.yaml"), "file: hdfs://host/values");
    List<String> commands = new ArrayList<>();
    for (String arguments :
        List.of(
            "-r 1B i:1:5:u:0",
            "-f preview -r 9",
            "s.yaml -f users.json -D a=b",
            "s.YAML -m 1 -f hdfs://host/out")) {
      String passed =
          Program.run(
                  dir,
                  Map.of("JAVA_HOME", dir + "/jdk", "HADOOP_CONF_DIR", "conf", "JAVA_OPTS", ""),
                  Program.command(Program.LAUNCHER, arguments))
              .succeeded()
              .out();
      assertThat(passed).endsWith("Main\n" + arguments.replace(' ', '\n') + "\n");
      commands.add(passed.substring(0, passed.indexOf("dev.rowmill.cli.Main")));
    }
    assertThat(commands).containsOnly(commands.get(0));
  }
}
