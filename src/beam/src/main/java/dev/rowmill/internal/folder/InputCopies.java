package dev.rowmill.internal.folder;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.input.Decompression;
import dev.rowmill.internal.input.FileIndex;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.internal.job.Committer;
import dev.rowmill.internal.plan.PartLayout;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run's plain copies of compressed inputs. Each part of such a file would else decompress all
 * that comes before it.
 */
record InputCopies(FolderCommitter run, List<FileIndex> files) implements Committer.PlainCopies {
  static List<FileIndex> filesToCopy(List<TableSlice> tables, PartLayout layout) {
    return IntStream.range(0, tables.size())
        .boxed()
        .flatMap(i ->
            tables.get(i).table().lines().stream()
                .flatMap(lines -> lines.files().stream())
                .filter(file ->
                    Decompression.isCompressed(file.location())
                        && file.chunks().size() > 1
                        && file.lines() / 2
                            > tables.get(i).rows().count()
                                / layout.tables().get(i).counts().parts()))
        .distinct()
        .toList();
  }

  @Override
  public Map<String, String> locations() {
    return IntStream.range(0, files.size())
        .boxed()
        .collect(
            Collectors.toMap(
                i -> files.get(i).location(), i -> run.workspace().storage() + "/" + copyName(i)));
  }

  @Override
  public int[] groupStarts() {
    return new int[] {0, files.size()};
  }

  @Override
  public Worker<String> newWorker(Resources resources, int cores) {
    return (file, joined) -> {
      if (!run.isCommittedAlready()) {
        run.workspace().publish(copyName(file), out -> LineReader.copy(files.get(file), out));
      }
      return copyName(file);
    };
  }

  @Override
  public String finish(int group, @Nullable String any, Resources resources) {
    return requireNonNull(any);
  }

  private String copyName(int number) {
    return run.workspace().file("input-" + number);
  }
}
