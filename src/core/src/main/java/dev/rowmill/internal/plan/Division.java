package dev.rowmill.internal.plan;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Rows of a spec's tables, cut into parts that are numbered through the tables in turn. */
public record Division(Spec spec, List<Share> shares) implements Serializable {
  /**
   * Some rows of one table.
   *
   * @param partsAsked the parts that the cut would have if no join needed smaller ones; a resumed
   *     run must ask for the same
   */
  public record Share(String table, RowRange rows, Cut cut, int partsAsked)
      implements Serializable {}

  /** Part {@code index} of a share. */
  public record Part(int share, int index, RowRange rows) {}

  public Division {
    shares = List.copyOf(shares);
    BadRequestException.checkRange(
        "the parts of all tables together",
        shares.stream().mapToLong(share -> share.cut().parts()).sum(),
        1,
        Cut.MAX_PARTS);
  }

  public Selection selection(int share) {
    return new Selection(spec, shares.get(share).table(), shares.get(share).rows());
  }

  public List<Selection> selections() {
    return IntStream.range(0, shares.size()).mapToObj(this::selection).toList();
  }

  public int parts() {
    return shares.stream().mapToInt(share -> share.cut().parts()).sum();
  }

  public Part part(int number) {
    int share = 0;
    while (number >= shares.get(share).cut().parts()) {
      number -= shares.get(share++).cut().parts();
    }
    return new Part(
        share, number, shares.get(share).rows().piece(number, shares.get(share).cut().parts()));
  }

  /** The first part of each shard, and then the number of parts. */
  public int[] shardStarts() {
    IntStream.Builder starts = IntStream.builder();
    int first = 0;
    for (Share share : shares) {
      for (int shard = 0; shard < share.cut().shards(); shard++) {
        starts.add(first + share.cut().firstPart(shard));
      }
      first += share.cut().parts();
    }
    return starts.add(first).build().toArray();
  }

  /** The same rows, with each share cut anew. */
  public Division recut(IntFunction<Cut> cutOfShare) {
    return new Division(
        spec,
        IntStream.range(0, shares.size())
            .mapToObj(
                i ->
                    new Share(
                        shares.get(i).table(),
                        shares.get(i).rows(),
                        cutOfShare.apply(i),
                        shares.get(i).partsAsked()))
            .toList());
  }
}
