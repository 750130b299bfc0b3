package dev.rowmill.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.change.BatchPlaces;
import dev.rowmill.internal.change.History;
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
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.View;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
    tables.stream()
        .filter(table -> new TableOrder(table).isShuffled())
        .forEach(table -> table.refuseEndless("its order"));
    Mappings mappings = planner.mappings(job);
    mappings.refuseJoins("a stream", "; raise that");
    held = mappings.held();
    arrangements = new Arrangements(job, job.sink().layout(job, mappings), mappings, true);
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

  private Sent send(int shard, BiFunction<Integer, TableSlice, TableGenerator> generators)
      throws IOException {
    Player player = ownPlayer != null ? ownPlayer : new Player(start -> {});
    List<TableGenerator> opened = new ArrayList<>();
    BiFunction<Integer, BoundSpec, TableGenerator> open =
        (index, spec) -> {
          opened.add(generators.apply(index, tables.get(index).withSpec(spec)));
          return opened.get(opened.size() - 1);
        };
    try (Outlet outlet = destination.open(format, shard, shards)) {
      if (tables.get(0).view().isChanges()) {
        sendBatches(player, outlet, open);
      } else {
        sendTables(player, outlet, open);
      }
      outlet.finish();
      return new Sent(outlet.sent());
    } finally {
      for (TableGenerator generator : opened) {
        generator.close();
      }
    }
  }

  /**
   * Tables that need no time go first. The start can then be the moment at which all is ready for
   * the others.
   */
  private void sendTables(
      Player player, Outlet outlet, BiFunction<Integer, BoundSpec, TableGenerator> open)
      throws IOException {
    BoundSpec spec = tables.get(0).spec();
    Map<Integer, TableGenerator> timed = new LinkedHashMap<>();
    for (int i = 0; i < tables.size(); i++) {
      TableGenerator generator = open.apply(i, spec);
      if (pacing.scheduleOf(generator).isEmpty()) {
        player.play(
            outlet, List.of(feedOf(generator, outlet.writerOf(generator))), OptionalLong.empty());
        outlet.awaitArrival();
      } else {
        warmUp(generator);
        timed.put(i, generator);
      }
    }
    boolean movesStart = pacing.startsNow() && ownPlayer != null && arrangements.scans() == 0;
    BoundSpec started = movesStart ? spec.withStart(pacing.startFromNow(tables)) : spec;
    timed.replaceAll((i, generator) -> movesStart ? open.apply(i, started) : generator);
    List<Feed> feeds = new ArrayList<>();
    for (TableGenerator generator : timed.values()) {
      feeds.add(feedOf(generator, outlet.writerOf(generator)));
    }
    Optional.ofNullable(started.spec().start()).ifPresent(player::startsAt);
    player.play(outlet, feeds, pacing.origin(tables, started.spec().start()));
  }

  private void sendBatches(
      Player player, Outlet outlet, BiFunction<Integer, BoundSpec, TableGenerator> open)
      throws IOException {
    BoundSpec spec = tables.get(0).spec();
    View view = spec.spec().view();
    Map<Feed, BatchPlaces> feeds = new LinkedHashMap<>();
    for (int i = 0; i < tables.size(); i++) {
      TableGenerator generator = open.apply(i, spec);
      warmUp(generator);
      feeds.put(
          feedOf(generator, outlet.writerOf(generator)),
          new BatchPlaces(History.of(spec.spec(), tables.get(i).name()), view));
    }
    player.playBatches(outlet, feeds, view, pacing.origin(tables, null));
  }

  /**
   * The positions of a sorted table count from 0, and are only those of the rows that a where
   * keeps.
   */
  private Feed feedOf(TableGenerator generator, Outlet.TableWriter writer) {
    TableSlice table = generator.slice();
    long shift = table.rows().from() - generator.positions().from();
    long end = generator.positions().to() + shift;
    return new Feed(
        table.name(),
        slots -> writer.write(new RowRange(slots.from() - shift, slots.to() - shift)),
        new RowRange(Math.min(pacing.slotsOf(table).from(), end), end),
        pacing.scheduleOf(generator));
  }

  private void warmUp(TableGenerator generator) throws IOException {
    if (!pacing.isLive()) {
      return;
    }
    BlockEncoder encoder = format.container().blocks(generator);
    Feed feed = feedOf(generator, rows -> encoder.encode(rows, (bytes, count) -> {}));
    long end = feed.due() + WARM_UP_MICROS;
    long first = feed.rest().from();
    while (!feed.isDone()
        && feed.due() < end
        && feed.rest().from() - first < MAX_WARM_UP_ROWS / tables.size()) {
      feed.step(end);
    }
  }
}
