package dev.rowmill.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.bind.Timeline;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.entry.Lookup;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.job.Arrangements;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.Planner;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.work.Shuffle;
import dev.rowmill.internal.work.Work;
import dev.rowmill.internal.write.ArrangedFiles;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The work of a stream: each task sends its shard of every table. A task that is retried starts
 * again, and so repeats rows.
 */
public final class Publish implements Work<Publish.Sent, Totals> {
  private static final long serialVersionUID = 1;

  /** The counter of the tasks that have ended well. */
  public static final String TASKS = "streamsSent";

  /**
   * The rows of this long are made once beforehand, up to so many, so that the JIT does not delay
   * them.
   */
  private static final long WARM_UP_MICROS = 500_000;

  private static final long MAX_WARM_UP_ROWS = 1_000_000;

  /** What some tasks have sent. */
  public record Sent(Totals totals) implements Work.Report, Serializable {
    @Override
    public String logLine() {
      return "Sent " + totals.rows() + " rows";
    }

    @Override
    public Map<String, Long> counters() {
      return Map.of("rows", totals.rows(), "bytes", totals.bytes(), TASKS, 1L);
    }
  }

  /** As they were asked for. Of a table in a shuffled order, the rows are places in that order. */
  private final List<TableSlice> tables;

  private final FormatSettings format;
  private final Arrangements arrangements;
  private final List<MappingTable> held;
  private final Destination destination;
  private final Pacing pacing;
  private final int shards;
  private final transient @Nullable Player ownPlayer;

  /**
   * Refuses all that can be known to be wrong. {@code player} is for a run on this JVM's threads,
   * which has one shard.
   */
  public Publish(
      Job job,
      Planner planner,
      Destination destination,
      Pacing pacing,
      int shards,
      @Nullable Player player)
      throws IOException {
    tables = job.tables();
    format = job.format();
    this.destination = destination;
    this.pacing = pacing;
    ownPlayer = player;
    job.checkFormat();
    Job whole =
        new Job(tables.stream().map(Publish::toOrder).toList(), format, job.sink(), job.patterns());
    Mappings mappings = planner.mappings(whole);
    mappings.refuseJoins("a stream", "; raise that");
    held = mappings.held();
    arrangements = new Arrangements(whole, job.sink().layout(whole, mappings), mappings, true);
    this.shards = arrangements.scans() > 0 ? 1 : shards;
    destination.check(job);
  }

  @Override
  public int[] groupStarts() {
    return new int[] {0, shards};
  }

  @Override
  public List<MappingTable> held() {
    return held;
  }

  @Override
  public Optional<Shuffle> shuffle() {
    return arrangements.scans() > 0 ? Optional.of(arrangements) : Optional.empty();
  }

  @Override
  public Worker<Sent> newWorker(Resources resources, int cores) {
    return new Worker<>() {
      @Override
      public Sent run(int task, Map<MappingTable, Lookup> joined) throws IOException {
        return runShuffled(task, List.of());
      }

      @Override
      public Sent runShuffled(int task, List<byte[]> received) throws IOException {
        return send(
            task,
            (index, table) ->
                arrangements
                    .of(index)
                    .map(order ->
                        new ArrangedFiles(
                                order, format, slice -> new TableGenerator(slice, resources))
                            .sorted(index, received, cores))
                    .orElseGet(() -> new TableGenerator(table, resources)));
      }
    };
  }

  @Override
  public Sent merge(int group, Sent one, Sent other) {
    return new Sent(
        new Totals(
            one.totals().rows() + other.totals().rows(),
            one.totals().bytes() + other.totals().bytes()));
  }

  @Override
  public Totals finish(int group, @Nullable Sent all, Resources resources) {
    return requireNonNull(all).totals();
  }

  private static TableSlice toOrder(TableSlice table) {
    if (!new TableOrder(table).isShuffled()) {
      return table;
    }
    if (Timeline.isEndless(table.spec().spec(), table.name())) {
      throw new BadRequestException(
          table.name()
              + " is endless, so its rows are sent as they come; take its order away with --order-by "
              + table.name()
              + "=");
    }
    return TableSlice.allOf(table.spec(), table.name());
  }

  /**
   * Tables that need no time go first. The start can then be the moment at which all is ready for
   * the others.
   */
  private Sent send(int shard, BiFunction<Integer, TableSlice, TableGenerator> generators)
      throws IOException {
    Player player = ownPlayer != null ? ownPlayer : new Player(start -> {});
    boolean movesStart = pacing.startsNow() && ownPlayer != null && arrangements.scans() == 0;
    List<TableGenerator> opened = new ArrayList<>();
    try (Outlet outlet = destination.open(format, shard, shards)) {
      List<Integer> timed = new ArrayList<>();
      for (int i = 0; i < tables.size(); i++) {
        TableSlice table = tables.get(i);
        opened.add(generators.apply(i, table));
        if (pacing.timelineOf(table.name()).isEmpty() && !table.table().footprint().needsStart()) {
          player.play(outlet, List.of(feedOf(table, opened.get(i), outlet)), OptionalLong.empty());
          outlet.awaitArrival();
        } else {
          warmUp(table, opened.get(i));
          timed.add(i);
        }
      }
      BoundSpec spec = tables.get(0).spec();
      spec = movesStart ? spec.withStart(pacing.startFromNow(tables)) : spec;
      List<Feed> feeds = new ArrayList<>();
      for (int i : timed) {
        if (movesStart) {
          opened.set(i, generators.apply(i, tables.get(i).withSpec(spec))).close();
        }
        feeds.add(feedOf(tables.get(i), opened.get(i), outlet));
      }
      Optional.ofNullable(spec.spec().start()).ifPresent(player::startsAt);
      player.play(outlet, feeds, pacing.origin(tables, spec.spec().start()));
      outlet.finish();
      return new Sent(outlet.sent());
    } finally {
      for (TableGenerator generator : opened) {
        generator.close();
      }
    }
  }

  private Feed feedOf(TableSlice table, TableGenerator generator, Outlet outlet)
      throws IOException {
    return new Feed(
        table.name(),
        outlet.writerOf(generator),
        positionsOf(table, generator),
        pacing.timelineOf(table.name()));
  }

  /** An order lists only the rows that a where keeps. */
  private static RowRange positionsOf(TableSlice table, TableGenerator generator) {
    long end = Math.min(table.rows().to(), generator.positions().to());
    return new RowRange(Math.min(table.rows().from(), end), end);
  }

  private void warmUp(TableSlice table, TableGenerator generator) throws IOException {
    if (!pacing.isLive()) {
      return;
    }
    BlockEncoder encoder = format.container().blocks(generator);
    RowRange positions = positionsOf(table, generator);
    Feed feed =
        new Feed(
            table.name(),
            rows -> encoder.encode(rows, (bytes, count) -> {}),
            positions.take(positions.from(), MAX_WARM_UP_ROWS / tables.size()),
            pacing.timelineOf(table.name()));
    for (long end = feed.due() + WARM_UP_MICROS; !feed.isDone() && feed.due() < end; ) {
      feed.step(end);
    }
  }
}
