package dev.rowmill.rows;

import dev.rowmill.format.Format;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.RowList;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.graph.Resources;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.order.SortedRows;
import dev.rowmill.internal.order.TableOrder;
import dev.rowmill.internal.plan.MappingPlanner;
import dev.rowmill.internal.plan.Mappings;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.MappingStrategy;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.Spec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table, made on demand, with the values and in the order that the command line
 * gives. Immutable, and safe to share between threads.
 *
 * <pre>{@code
 * Rows orders = Rows.of(SpecFile.read("shop.yaml").spec(), "orders");
 * for (Row order : orders.range(0, 100)) {
 *   BigDecimal total = order.getDecimal("total");
 * }
 * Row last = orders.get(9_999_999);
 * }</pre>
 */
public final class Rows implements Iterable<Row> {
  private final TableSlice slice;
  private final Resources resources;
  private final Map<String, Integer> indexes = new LinkedHashMap<>();

  /** Both are made on first use. */
  private @Nullable RowList order;

  private @Nullable RowCursor lookups;

  private Rows(TableSlice slice, Resources resources) {
    this.slice = slice;
    this.resources = resources;
    slice.columns().keySet().forEach(name -> indexes.put(name, indexes.size()));
  }

  /** All rows of a spec's only table. */
  public static Rows of(Spec spec) {
    return of(Selection.of(spec));
  }

  /** All rows of one table. */
  public static Rows of(Spec spec, String table) {
    return of(Selection.of(spec, table));
  }

  /** Some rows of a table. It reads the table's files of values, which may take half the heap. */
  public static Rows of(Selection selection) {
    Spec unpartitioned = selection.spec().withTable(selection.table().withPartitionBy(List.of()));
    TableSlice slice =
        TableSlice.of(new Selection(unpartitioned, selection.tableName(), selection.rows()));
    slice.checkStart("give the spec one, with withStart");
    long budget = Math.min(Runtime.getRuntime().maxMemory() / 2, MappingPlanner.MAX_BUDGET_BYTES);
    Mappings mappings = new MappingPlanner(MappingStrategy.AUTO, budget).choose(List.of(slice), 1);
    if (!mappings.joined().isEmpty()) {
      throw new BadRequestException(
          mappings.joined().get(0).name()
              + " does not fit half the heap; raise -Xmx, or have GenerateRows join it");
    }
    return new Rows(slice, Resources.holding(mappings.held()));
  }

  /** The names of the columns, in order. */
  public List<String> columns() {
    return List.copyOf(indexes.keySet());
  }

  /**
   * Those of these rows whose numbers in the table go from {@code from}, included, to {@code to},
   * excluded.
   */
  public Rows range(long from, long to) {
    Checks.range("the end of the range", to, slice.rows().from(), slice.rows().to());
    Checks.range("the start of the range", from, slice.rows().from(), to);
    return new Rows(slice.withRows(new RowRange(from, to)), resources);
  }

  /**
   * The row with that number in the table, counted from 0 before any {@code order_by}. Every row
   * takes equally long.
   *
   * @throws NoSuchElementException if the number is outside these rows, or the table leaves it out,
   *     as with {@code where}
   */
  public synchronized Row get(long number) {
    RowRange all = slice.rows();
    if (number < all.from() || number >= all.to()) {
      throw new NoSuchElementException(
          slice.name() + " has no row " + number + " in the range " + all.from() + ":" + all.to());
    }
    if (lookups == null) {
      lookups = new RowCursor(new TableGenerator(slice, resources), indexes);
    }
    List<Row> found = lookups.read(new RowRange(number, number + 1));
    if (found.isEmpty()) {
      throw new NoSuchElementException(slice.name() + " leaves out row " + number);
    }
    return found.get(0);
  }

  @Override
  public Iterator<Row> iterator() {
    return Spliterators.iterator(spliterator());
  }

  @Override
  public Spliterator<Row> spliterator() {
    TableGenerator table = generator();
    return new RowSpliterator(
        table.positions(), table.newFilter().isEmpty(), () -> new RowCursor(generator(), indexes));
  }

  /**
   * A lazy stream, which can be made parallel. To pass over rows, {@link #range} is far quicker
   * than {@code skip}.
   */
  public Stream<Row> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  /**
   * Writes the bytes that the command line would, from all cores, and flushes. The stream stays
   * open.
   */
  public void writeTo(OutputStream out, Format format) throws IOException {
    FormatSettings settings = FormatSettings.of(format);
    if (settings.tableType().isPresent()) {
      throw new BadRequestException(
          "a table of " + format.name() + " is a folder; write it with GenerateFiles");
    }
    refuseEndless("an OutputStream");
    settings.check(slice);
    FileEncoder.writeStream(
        List.of(generator()),
        settings,
        Runtime.getRuntime().availableProcessors(),
        ByteSink.to(Channels.newChannel(out)));
    out.flush();
  }

  private void refuseEndless(String what) {
    if (slice.isEndless()) {
      throw new BadRequestException(
          slice.name()
              + " is endless, and "
              + what
              + " needs an end; give one with range or Selection.withSpan");
    }
  }

  private TableGenerator generator() {
    TableGenerator table = new TableGenerator(slice, resources);
    return new TableOrder(slice).isShuffled() ? table.at(order(table)) : table;
  }

  private synchronized RowList order(TableGenerator table) {
    if (order == null) {
      refuseEndless("its order");
      order = SortedRows.all(table);
    }
    return order;
  }
}
