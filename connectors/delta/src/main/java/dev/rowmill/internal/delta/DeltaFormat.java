package dev.rowmill.internal.delta;

import dev.rowmill.internal.plan.Version;
import dev.rowmill.internal.table.TableFile;
import dev.rowmill.internal.table.TableFormat;
import dev.rowmill.internal.table.TableSchema;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import io.delta.kernel.Operation;
import io.delta.kernel.Table;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.DataFileStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One commit that creates a table and adds its files, with the lowest protocol that its types
 * allow.
 */
public final class DeltaFormat implements TableFormat {
  /** The log holds paths from the table's folder, so any root will do. */
  private static final String ROOT = "memory:/table";

  /** Longer bounds would swell the log, and prune little. */
  private static final int MAX_BOUND_LENGTH = 128;

  @Override
  public TableType type() {
    return TableType.DELTA;
  }

  @Override
  public void check(TableSchema schema) {
    try {
      create(new MemoryLog().engine(), schema);
    } catch (KernelException | IllegalArgumentException e) {
      throw new BadRequestException("Delta cannot hold " + schema.name() + ": " + e.getMessage());
    }
  }

  @Override
  public Map<String, byte[]> commit(TableSchema schema, String location, List<TableFile> files) {
    MemoryLog log = new MemoryLog();
    Engine engine = log.engine();
    Transaction creation = create(engine, schema);
    Row state = creation.getTransactionState(engine);
    List<Row> actions = new ArrayList<>();
    for (TableFile file : files) {
      Map<String, Literal> partition = new LinkedHashMap<>();
      for (String column : schema.partitionBy()) {
        partition.put(
            column,
            DeltaTypes.literal(schema.column(column), file.partition().get(partition.size())));
      }
      DataFileStatus status =
          new DataFileStatus(
              ROOT + "/" + file.path(),
              file.bytes(),
              System.currentTimeMillis(),
              Optional.of(statistics(file)));
      Transaction.generateAppendActions(
              engine,
              state,
              Utils.singletonCloseableIterator(status),
              Transaction.getWriteContext(engine, state, partition))
          .forEachRemaining(actions::add);
    }
    creation.commit(
        engine, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
    return log.commits();
  }

  private static Transaction create(Engine engine, TableSchema schema) {
    return Table.forPath(engine, ROOT)
        .createTransactionBuilder(engine, "Rowmill " + Version.current(), Operation.CREATE_TABLE)
        .withSchema(engine, DeltaTypes.struct(schema.columns()))
        .withPartitionColumns(engine, schema.partitionBy())
        .build(engine);
  }

  private static DataFileStatistics statistics(TableFile file) {
    Map<Column, Literal> least = new HashMap<>();
    Map<Column, Literal> greatest = new HashMap<>();
    Map<Column, Long> nulls = new HashMap<>();
    for (TableFile.ColumnMetrics metrics : file.columns()) {
      Column column = new Column(metrics.field().path().toArray(String[]::new));
      nulls.put(column, metrics.nulls());
      if (isBound(metrics.min()) && isBound(metrics.max())) {
        least.put(column, DeltaTypes.literal(metrics.field(), metrics.min()));
        greatest.put(column, DeltaTypes.literal(metrics.field(), metrics.max()));
      }
    }
    return new DataFileStatistics(file.rows(), least, greatest, nulls, Optional.empty());
  }

  /** The log has no way to spell bytes. */
  private static boolean isBound(@Nullable Object value) {
    return value instanceof String text
        ? text.length() <= MAX_BOUND_LENGTH
        : value != null && !(value instanceof byte[]);
  }
}
