package dev.rowmill.internal.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.Generated;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.entry.EntryBlock;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the steps of a join by hand, to see every group. */
class JoinLayoutTest {
  private static final JoinLayout.Limits LIMITS = new JoinLayout.Limits(200_000, 100_000, 16);

  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource({"z,30000,100000", "u,30000,100000", "z,30000,2000", "u,5,100000"})
  void everyGroupIsBoundedAndAKeyIsAskedForOnceAPart(String distribution, int keys, int rows)
      throws IOException {
    // The most frequent keys have by far the longest values.
    Path file =
        Files.write(
            dir.resolve("map"),
            IntStream.range(0, keys)
                .mapToObj(key -> key + "\t" + "v".repeat(key < 20 ? 2000 : 20))
                .toList());
    Selection selection =
        Selection.of(
            Colspecs.parse(1, rows, List.of("s:0:" + keys + ":" + distribution + ":0:" + file)));
    List<MappingTable> tables =
        new MappingPlanner(MappingStrategy.JOIN, 0)
            .choose(List.of(TableSlice.of(selection)), 1)
            .joined();
    List<TableSlice> slices = List.of(TableSlice.of(selection));
    PartLayout asked =
        new PartLayout(List.of(new PartLayout.TableParts(slices.get(0), new PartCounts(40, 40))));
    JoinLayout layout =
        new JoinLayout(JoinLayout.fit(asked, slices, tables, LIMITS), slices, tables, LIMITS);
    Resources none = new Resources(Map.of());

    Map<Long, List<byte[]>> requests = new HashMap<>();
    Map<Long, List<byte[]>> fragments = new HashMap<>();
    Map<Integer, List<byte[]>> answers = new HashMap<>();
    Requests maker = new Requests(layout, none);
    for (int part = 0; part < layout.layout().parts(); part++) {
      maker.send(part, into(requests));
    }
    Pages.deal(layout, 0, 0, new WantedKeys(layout, none), into(fragments));
    requests.forEach((group, asks) -> {
      List<byte[]> given = new ArrayList<>();
      Pages.answer(
          fragments.getOrDefault(group, List.of()),
          asks,
          into(answers).andThen((part, answer) -> given.add(answer)));
      assertThat(asks).hasSizeLessThanOrEqualTo(LIMITS.values());
      assertThat(Math.max(bytes(given), bytes(fragments.getOrDefault(group, List.of()))))
          .isLessThan(2 * LIMITS.pageBytes());
    });

    assertThat(answers).hasSize(layout.layout().parts());
    List<Object> rowKeys =
        Generated.columns(
                Colspecs.parse(1, rows, List.of("l:0:" + keys + ":" + distribution + ":0")),
                Colspecs.TABLE)
            .get("c1");
    answers.forEach((part, blocks) -> {
      RowRange range = layout.layout().part(part).rows();
      assertThat(blocks.stream().mapToInt(EntryBlock::count).sum())
          .isEqualTo(new HashSet<>(rowKeys.subList((int) range.from(), (int) range.to())).size());
      assertThat(bytes(blocks)).isLessThan(LIMITS.partBytes() * 11 / 10);
    });
    assertThat(fragments.values().stream().flatMap(List::stream).mapToInt(EntryBlock::count).sum())
        .as("only the entries that rows want")
        .isEqualTo(new HashSet<>(rowKeys).size() * layout.pagings().get(0).salts());
  }

  @Test
  void aKeyWithNoEntryOrTwoIsAnError() {
    EntryBlock block = new EntryBlock();
    block.accept(1, new byte[1]);
    byte[] one = block.take();
    List<byte[]> askingForZero = List.of(new byte[Integer.BYTES + Long.BYTES]);
    assertThatThrownBy(() -> Pages.answer(List.of(one), askingForZero, (part, answer) -> {}))
        .hasMessage("key 0 has no entry");
    assertThatThrownBy(() -> Pages.answer(List.of(one, one), askingForZero, (part, answer) -> {}))
        .hasMessage("key 1 has two entries");
  }

  private static <K> BiConsumer<K, byte[]> into(Map<K, List<byte[]>> groups) {
    return (key, value) -> groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(value);
  }

  private static long bytes(List<byte[]> blocks) {
    return blocks.stream().mapToLong(block -> block.length).sum();
  }
}
