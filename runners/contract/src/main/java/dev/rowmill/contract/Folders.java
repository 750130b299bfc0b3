package dev.rowmill.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Looks into output folders. */
public final class Folders {
  /** One column of each kind, with Zipf keys, nulls and bags. */
  public static final String EVERY_TYPE =
      "s:20:200000:z:7 i:1:20:z:0 l:1:1e12:u:3 f:1:1000:u:5 d:1:600000:z:5 m:4:1:z:50 bs:6:500:z:20";

  private Folders() {}

  public static List<String> names(Path folder) throws IOException {
    try (Stream<Path> paths = Files.list(folder)) {
      return paths.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }

  /** The parts in name order, after checking that the folder is whole and holds nothing else. */
  public static List<Path> parts(Path folder) throws IOException {
    List<String> names = names(folder);
    assertThat(names).startsWith("_SUCCESS", "_manifest.json");
    List<String> parts = names.subList(2, names.size());
    assertThat(parts).isNotEmpty().allMatch(name -> name.matches("part-\\d{5,}"));
    return parts.stream().map(folder::resolve).toList();
  }

  /** The length and checksum of the files joined. */
  public static String digest(List<Path> files) throws IOException {
    CheckedOutputStream sink =
        new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C());
    long bytes = 0;
    for (Path file : files) {
      bytes += Files.copy(file, sink);
    }
    return bytes + " bytes, CRC32C " + Long.toHexString(sink.getChecksum().getValue());
  }

  /** The digest of what one stream gives for these arguments. */
  public static String streamDigest(Path scratch, String arguments)
      throws IOException, InterruptedException {
    Path file = scratch.resolve("one-stream");
    Program.rowmill(scratch, "-f one-stream " + arguments).succeeded();
    String digest = digest(List.of(file));
    Files.delete(file);
    return digest;
  }

  /** How many parts a run has finished and not yet committed. */
  public static long stagedParts(Path folder) throws IOException {
    Path temporary = folder.resolve("_temporary");
    if (!Files.exists(temporary)) {
      return 0;
    }
    long parts = 0;
    for (String name : names(temporary)) {
      if (name.startsWith("plan-")) {
        parts +=
            names(temporary.resolve(name)).stream()
                .filter(file -> file.startsWith("part-"))
                .count();
      }
    }
    return parts;
  }

  /** The digest of each file at any depth, by its path, whatever the locale. */
  public static Map<String, String> digests(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.toUri().relativize(file.toUri()).getPath(), digest(List.of(file)));
      }
    }
    return files;
  }

  /** The digests of the data files alone. A table's metadata has its time in it. */
  public static Map<String, String> dataOf(Map<String, String> digests) {
    Map<String, String> data = new TreeMap<>(digests);
    data.keySet().removeIf(name -> !name.matches("(?s)(?!_temporary)(.*/)?part-[^/]*"));
    return data;
  }

  public static void flipABit(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
  }
}
