package dev.rowmill.internal.folder;

import dev.rowmill.internal.input.Decompression;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.plan.Division;
import dev.rowmill.spec.TextFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A run's plain copies of compressed inputs. Each part of such a file would else decompress all
 * that comes before it.
 */
record PlainCopies(Workspace workspace, Plan plan) {
  /** By the inputs' own locations. */
  Map<String, String> locations() {
    List<TextFile> files = filesToCopy();
    return IntStream.range(0, files.size())
        .boxed()
        .collect(
            Collectors.toMap(
                i -> files.get(i).location(), i -> workspace.storage() + "/" + copyName(i)));
  }

  void write(int number) throws IOException {
    workspace.publish(copyName(number), out -> LineReader.copy(filesToCopy().get(number), out));
  }

  private List<TextFile> filesToCopy() {
    Division.Share share = plan.division().shares().get(0);
    return plan.division().selection(0).table().input().stream()
        .flatMap(input -> input.files().stream())
        .filter(
            file ->
                Decompression.isCompressed(file.location())
                    && file.chunks().size() > 1
                    && file.lines() / 2 > share.rows().count() / share.cut().parts())
        .toList();
  }

  private String copyName(int number) {
    return workspace.file("input-" + number);
  }
}
