package dev.rowmill.internal.plan;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.RowRange;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Rows of some tables, cut into parts that are numbered through the tables in turn. */
public record PartLayout(List<TableParts> tables) implements Serializable {
  /**
   * Some rows of one table.
   *
   * @param partsAsked the parts that there would be if no join needed smaller ones; a resumed run
   *     must ask for the same
   * @param fileRows the most in a file, if the table's keys decide where its files are cut; else 0
   */
  public record TableParts(
      String name, RowRange rows, PartCounts counts, int partsAsked, long fileRows)
      implements Serializable {
    public TableParts(String name, RowRange rows, PartCounts counts, int partsAsked) {
      this(name, rows, counts, partsAsked, 0);
    }

    public TableParts(TableSlice table, PartCounts counts) {
      this(table.name(), table.rows(), counts, counts.parts());
    }
  }

  /** The part with that index among its table's. */
  public record Part(int tableIndex, int index, RowRange rows) {}

  public PartLayout {
    tables = List.copyOf(tables);
    Checks.range(
        "the parts of all tables together",
        tables.stream().mapToLong(table -> table.counts().parts()).sum(),
        1,
        PartCounts.MAX_PARTS);
  }

  public List<TableSlice> slices(BoundSpec spec) {
    return tables.stream().map(table -> new TableSlice(spec, table.name(), table.rows())).toList();
  }

  public int parts() {
    return tables.stream().mapToInt(table -> table.counts().parts()).sum();
  }

  public Part part(int number) {
    int index = 0;
    while (number >= tables.get(index).counts().parts()) {
      number -= tables.get(index++).counts().parts();
    }
    TableParts table = tables.get(index);
    return new Part(index, number, table.rows().piece(number, table.counts().parts()));
  }

  /** The number of a table's first part. */
  public int firstPart(int tableIndex) {
    return tables.stream().limit(tableIndex).mapToInt(table -> table.counts().parts()).sum();
  }

  /** The first part of each shard, and then the number of parts. */
  public int[] shardStarts() {
    IntStream.Builder starts = IntStream.builder();
    int first = 0;
    for (TableParts table : tables) {
      for (int shard = 0; shard < table.counts().shards(); shard++) {
        starts.add(first + table.counts().firstPart(shard));
      }
      first += table.counts().parts();
    }
    return starts.add(first).build().toArray();
  }

  /** This layout with other counts for the table of each index. */
  public PartLayout withCounts(IntFunction<PartCounts> counts) {
    return new PartLayout(
        IntStream.range(0, tables.size())
            .mapToObj(i ->
                new TableParts(
                    tables.get(i).name(),
                    tables.get(i).rows(),
                    counts.apply(i),
                    tables.get(i).partsAsked(),
                    tables.get(i).fileRows()))
            .toList());
  }
}
