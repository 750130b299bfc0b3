package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Planner;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.job.Write;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.work.ThreadExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Copies of the stored samples: under a release's name the folders that it wrote, and under specs/
 * what it wrote them from. A stored folder is never changed.
 */
final class Samples {
  static final Path STORED = Path.of("src/test/stored").toAbsolutePath();
  static final Path SPECS = STORED.resolve("specs");

  /** Where the specs and their files lay when the samples were written. */
  private static final String WRITTEN_FROM = "/tmp/rowmill-samples/specs";

  private Samples() {}

  /** The folders of all releases, each as RELEASE/NAME. */
  static List<String> folders() throws IOException {
    try (Stream<Path> paths = Files.walk(STORED, 3)) {
      return paths
          .filter(path -> path.endsWith(FolderNames.MANIFEST))
          .map(path -> STORED.relativize(path.getParent()).toString())
          .sorted()
          .toList();
    }
  }

  /** Copies a sample, with a manifest that finds its inputs in this checkout. */
  static Storage copy(String sample, Path target) throws IOException {
    for (String name : content(STORED.resolve(sample)).keySet()) {
      Files.createDirectories(target.resolve(name).getParent());
      Files.copy(STORED.resolve(sample).resolve(name), target.resolve(name));
    }
    Path manifest = target.resolve(FolderNames.MANIFEST);
    String text = Files.readString(manifest);
    if (text.contains(WRITTEN_FROM) && !text.contains("\"division\"")) {
      // The checksum must follow the paths.
      Manifest stored = Manifest.read(storage(target), FolderNames.MANIFEST);
      Json moved = Json.parse(text.replace(WRITTEN_FROM, SPECS.toString()), "").get("plan");
      text = Manifest.of(Plan.read(moved), stored.tasks(), stored.schemas()).text();
    }
    Files.writeString(manifest, text.replace(WRITTEN_FROM, SPECS.toString()));
    return storage(target);
  }

  static Storage storage(Path folder) {
    return Storage.at(Location.parse(folder.toString()));
  }

  static List<Verification.Fault> faults(Storage folder) throws IOException {
    Verification verification = new Verification(folder, file -> true);
    return verification.faults(ThreadExecutor.QUIET.run(verification, String.class));
  }

  static void repair(Storage folder) throws IOException {
    run(new Verification(folder, file -> true).repair(faults(folder)));
  }

  static Plan plan(Storage folder) throws IOException {
    return new Verification(folder, file -> false).plan();
  }

  static Write plan(Job job) throws IOException {
    return new Planner(MappingPlanner.DEFAULT, 1, "").plan(job);
  }

  static void run(Job job) throws IOException {
    Write write = plan(job);
    try {
      ThreadExecutor.QUIET.run(write, Totals.class);
    } finally {
      ((FolderCommitter) write.committer()).abandon();
    }
  }

  /** Each file's bytes, as one character each, by its path from the folder. */
  static Map<String, String> content(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return files;
  }
}
