package dev.rowmill.internal.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.internal.write.RangeEncoder;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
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
          .filter(path -> path.endsWith(Layout.MANIFEST))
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
    Path manifest = target.resolve(Layout.MANIFEST);
    Files.writeString(manifest, Files.readString(manifest).replace(WRITTEN_FROM, SPECS.toString()));
    return storage(target);
  }

  static Storage storage(Path folder) {
    return Storage.at(Location.parse(folder.toString()));
  }

  static List<Verification.Fault> faults(Storage folder) throws IOException {
    Verification verification = new Verification(folder, file -> true);
    return verification.faults(verification.runHere(new Resources(Map.of())));
  }

  static void repair(Storage folder) throws IOException {
    run(new Verification(folder, file -> true).repair(faults(folder)));
  }

  static void run(FolderRun run) throws IOException {
    run.start();
    try {
      BitSet kept = run.partsToKeep();
      Division division = run.plan().division();
      Resources resources =
          Resources.holding(MappingPlanner.DEFAULT.choose(division.selections(), 1).held());
      for (int part = kept.nextClearBit(0);
          part < division.parts();
          part = kept.nextClearBit(part + 1)) {
        Selection table = division.selection(division.part(part).share());
        run.writePart(
            part, new RangeEncoder(new TableGenerator(table, resources), run.plan().format()));
      }
      run.commit();
    } finally {
      run.abandon();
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
