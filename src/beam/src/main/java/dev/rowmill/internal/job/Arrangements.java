package dev.rowmill.internal.job;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.order.Arrangement;
import dev.rowmill.internal.order.RowScanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.plan.PartCounts;
import dev.rowmill.internal.plan.PartLayout;
import dev.rowmill.internal.work.Shuffle;
import dev.rowmill.spec.BadRequestException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The tables of a job that have partitions or an order, and the shuffle of those that need one. */
public final class Arrangements implements Shuffle {
  private static final long serialVersionUID = 1;

  /** The rest of the heap is for the encoders, and for the collector to work in. */
  private static final double HEAP_SHARE = 0.5;

  private final SortedMap<Integer, Arrangement> byTable = new TreeMap<>();
  private final PartLayout layout;
  private final boolean isOneTask;

  public Arrangements(Job job, PartLayout planned, Mappings mappings) {
    this(job, planned, mappings, job.format().isScript());
  }

  /**
   * Searches or samples the keys of each such table. {@code isOneTask} says that task 0 has all
   * tables.
   */
  public Arrangements(Job job, PartLayout planned, Mappings mappings, boolean isOneTask) {
    this.isOneTask = isOneTask;
    for (int i = 0; i < job.tables().size(); i++) {
      PartLayout.TableParts parts = planned.tables().get(i);
      if (parts.fileRows() > 0) {
        refuseJoin(job.tables().get(i), mappings);
        byTable.put(i, new Arrangement(job.tables().get(i), parts.partsAsked(), parts.fileRows()));
      }
    }
    layout =
        planned.withCounts(i -> {
          PartCounts asked = planned.tables().get(i).counts();
          return of(i)
              .map(table -> new PartCounts(Math.min(asked.shards(), table.tasks()), table.tasks()))
              .orElse(asked);
        });
  }

  /** The layout in which a part of an arranged table is one of its tasks. */
  public PartLayout layout() {
    return layout;
  }

  public Optional<Arrangement> of(int tableIndex) {
    return Optional.ofNullable(byTable.get(tableIndex));
  }

  @Override
  public int scans() {
    return byTable.values().stream().mapToInt(Arrangement::scans).sum();
  }

  @Override
  public boolean feeds(int task) {
    return isOneTask
        ? scans() > 0
        : of(layout.part(task).tableIndex()).filter(Arrangement::isShuffled).isPresent();
  }

  @Override
  public Scanner newScanner(Resources resources) {
    Map<Integer, RowScanner> atHand = new HashMap<>();
    return (number, finished, toTask) -> {
      int scan = number;
      Iterator<Map.Entry<Integer, Arrangement>> tables = byTable.entrySet().iterator();
      Map.Entry<Integer, Arrangement> next = tables.next();
      for (; scan >= next.getValue().scans(); next = tables.next()) {
        scan -= next.getValue().scans();
      }
      Arrangement table = next.getValue();
      int first = isOneTask ? 0 : layout.firstPart(next.getKey());
      if (finished.nextClearBit(first) < first + table.tasks()) {
        atHand.keySet().retainAll(Set.of(next.getKey()));
        atHand
            .computeIfAbsent(
                next.getKey(),
                index -> table.newScanner(index, new TableGenerator(table.table(), resources)))
            .scan(
                table.scanned(scan),
                scan == 0,
                (task, bytes) -> {
                  if (!finished.get(first + task)) {
                    toTask.accept(first + task, bytes);
                  }
                });
      }
    };
  }

  @Override
  public double bytes() {
    return byTable.values().stream().mapToDouble(Arrangement::shuffledBytes).sum();
  }

  @Override
  public void checkFitsHeap(String where) {
    int atOnce = isOneTask ? byTable.size() : Runtime.getRuntime().availableProcessors();
    double lists =
        byTable.values().stream()
            .filter(Arrangement::isShuffled)
            .flatMap(table -> IntStream.range(0, table.tasks()).mapToObj(table::listBytes))
            .sorted(Comparator.reverseOrder())
            .limit(atOnce)
            .mapToDouble(bytes -> bytes)
            .sum();
    double needed = (bytes() + lists) / HEAP_SHARE;
    long heap = Runtime.getRuntime().maxMemory();
    if (needed > heap) {
      throw new BadRequestException(
          "grouping the rows of %s %s would need a heap of %s, but Java has %s; add --runner=FlinkRunner, which writes a folder here too and spills to disk"
              .formatted(
                  Collections.max(
                          byTable.values(), Comparator.comparingDouble(Arrangement::shuffledBytes))
                      .table()
                      .name(),
                  where,
                  Quantities.formatBytes(needed),
                  Quantities.formatBytes((double) heap)));
    }
  }

  private static void refuseJoin(TableSlice table, Mappings mappings) {
    table
        .table()
        .footprint()
        .tables()
        .filter(mappings.joined()::contains)
        .findFirst()
        .ifPresent(joined -> {
          throw new BadRequestException(
              "with partition_by or order_by, "
                  + table.name()
                  + " must hold "
                  + joined.name()
                  + " ("
                  + Quantities.formatBytes(joined.bytes())
                  + ") in memory, and cannot join it; raise --mapping-memory, with --mapping auto");
        });
  }
}
