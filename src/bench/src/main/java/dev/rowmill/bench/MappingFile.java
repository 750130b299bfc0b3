package dev.rowmill.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.random.Permutation;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Selection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A shuffled mapping file of about 100 bytes a line, whose values a checker can make again from
 * their keys.
 */
record MappingFile(Path path, int keys) {
  static MappingFile write(Path path, int keys) throws IOException {
    MappingFile file = new MappingFile(path, keys);
    Permutation order = new Permutation(keys, RandomBits.of(keys));
    try (Writer out = Files.newBufferedWriter(path)) {
      for (int line = 0; line < keys; line++) {
        long key = order.apply(line);
        out.write(key + "\t" + file.value(key) + "\n");
      }
    }
    return file;
  }

  String colspec(String distribution) {
    return "s:92:" + keys + ":" + distribution + ":0:" + path;
  }

  /**
   * Checks every field of a folder whose columns all read files like this one: an integer column
   * gives the same keys.
   */
  static void check(Path folder, Workload workload, List<MappingFile> files) throws IOException {
    List<String> asKeys =
        workload.columns().stream()
            .map(colspec -> "l" + colspec.substring(1, colspec.indexOf(":/")))
            .toList();
    Batch batch =
        TableGenerator.of(Selection.of(Colspecs.parse(Workload.SEED, workload.rows(), asKeys)))
            .newBatch();
    List<Vector> keys = batch.vectors();
    long row = 0;
    int index = batch.capacity();
    try (Stream<Path> listed = Files.list(folder)) {
      for (Path part :
          listed
              .filter(file -> file.getFileName().toString().startsWith("part-"))
              .sorted()
              .toList()) {
        try (BufferedReader lines = Files.newBufferedReader(part)) {
          for (String line = lines.readLine();
              line != null;
              line = lines.readLine(), row++, index++) {
            if (index == batch.capacity()) {
              batch.fill(row, workload.rows());
              index = 0;
            }
            String[] fields = line.split("\u0001", -1);
            for (int column = 0; column < keys.size(); column++) {
              if (!fields[column].equals(
                  files.get(column).value((Long) requireNonNull(keys.get(column).get(index))))) {
                throw new IOException("row " + row + " has a wrong value");
              }
            }
          }
        }
      }
    }
    if (row != workload.rows()) {
      throw new IOException("there are " + row + " rows");
    }
  }

  private String value(long key) {
    SplittableRandom random =
        new SplittableRandom(key ^ ((long) path.getFileName().toString().hashCode() << 32));
    byte[] letters = new byte[random.nextInt(65, 119)];
    random.nextBytes(letters);
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (byte) ('a' + (letters[i] & 0xFF) % 26);
    }
    return new String(letters, US_ASCII);
  }
}
