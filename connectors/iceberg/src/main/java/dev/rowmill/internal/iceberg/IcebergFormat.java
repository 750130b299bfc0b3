package dev.rowmill.internal.iceberg;

import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.table.TableFile;
import dev.rowmill.internal.table.TableFormat;
import dev.rowmill.internal.table.TableSchema;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.ValidationException;

/** Version 2, with identity partitions and one snapshot. */
public final class IcebergFormat implements TableFormat {
  /** A call of the library. */
  interface Step<T> {
    T take() throws IOException;
  }

  /**
   * The library finds some of its own classes through the thread, whose loader need not know this
   * module.
   */
  static <T> T withOwnLoader(Step<T> step) throws IOException {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(IcebergFormat.class.getClassLoader());
    try {
      return step.take();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Override
  public TableType type() {
    return TableType.ICEBERG;
  }

  @Override
  public void check(TableSchema schema) {
    try {
      partitions(IcebergTypes.schema(schema), schema);
    } catch (ValidationException | IllegalArgumentException e) {
      throw new BadRequestException("Iceberg cannot hold " + schema.name() + ": " + e.getMessage());
    }
  }

  @Override
  public Map<String, byte[]> commit(TableSchema table, String location, List<TableFile> files)
      throws IOException {
    return withOwnLoader(() -> {
      Schema schema = IcebergTypes.schema(table);
      TableMetadata empty =
          TableMetadata.newTableMetadata(
              schema,
              partitions(schema, table),
              SortOrder.unsorted(),
              location,
              Map.of(TableProperties.FORMAT_VERSION, "2"));
      if (!empty.schema().sameSchema(schema)) {
        throw new IllegalStateException("Iceberg numbers the fields otherwise than the files do");
      }
      MemoryTable memory = new MemoryTable(location);
      Transaction creation =
          Transactions.createTableTransaction(table.name(), memory, empty, report -> {});
      AppendFiles append = creation.newFastAppend();
      files.forEach(file -> append.appendFile(describe(file, empty.spec(), location)));
      append.commit();
      creation.commitTransaction();
      return memory.takeFiles();
    });
  }

  @Override
  public Catalog open(CatalogAddress catalog) {
    return new RestCatalog(catalog);
  }

  private static PartitionSpec partitions(Schema schema, TableSchema table) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    table.partitionBy().forEach(spec::identity);
    return spec.build();
  }

  private static DataFile describe(TableFile file, PartitionSpec spec, String location) {
    DataFiles.Builder data =
        DataFiles.builder(spec)
            .withPath(location + "/" + file.path())
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.bytes())
            .withSplitOffsets(file.rowGroupOffsets())
            .withMetrics(metrics(file));
    if (spec.isPartitioned()) {
      PartitionData partition = new PartitionData(spec.partitionType());
      for (int i = 0; i < file.partition().size(); i++) {
        Object value = file.partition().get(i);
        partition.set(i, value == null ? null : IcebergTypes.value(value));
      }
      data.withPartition(partition);
    }
    return data.build();
  }

  private static Metrics metrics(TableFile file) {
    Metrics metrics =
        new Metrics(
            file.rows(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>());
    for (TableFile.ColumnMetrics column : file.columns()) {
      int id = column.field().id();
      metrics.columnSizes().put(id, column.bytes());
      metrics.valueCounts().put(id, file.rows());
      metrics.nullValueCounts().put(id, column.nulls());
      if (column.field().type().kind().isReal()) {
        metrics.nanValueCounts().put(id, 0L);
      }
      IcebergTypes.bound(column.field(), column.min(), false)
          .ifPresent(bound -> metrics.lowerBounds().put(id, bound));
      IcebergTypes.bound(column.field(), column.max(), true)
          .ifPresent(bound -> metrics.upperBounds().put(id, bound));
    }
    return metrics;
  }
}
