package dev.rowmill.internal.table;

import dev.rowmill.spec.BadRequestException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The library of a table format. It is a service of an optional module. */
public interface TableFormat {
  TableType type();

  /** Refuses a table that the format cannot hold. */
  void check(TableSchema schema);

  /**
   * Has the library commit a new table of these files, in memory.
   *
   * @param location the URI of the table's folder
   * @return the files of its metadata folder by name, in the order in which they must appear
   */
  Map<String, byte[]> commit(TableSchema schema, String location, List<TableFile> files)
      throws IOException;

  default Catalog open(CatalogAddress catalog) throws IOException {
    throw new BadRequestException("a catalog is for the format iceberg");
  }

  /** A namespace of a catalog. A table's location is the URI of its folder. */
  interface Catalog extends Closeable {
    /** Refuses a name that stands for anything but the table which Rowmill wrote there. */
    void check(String table, String location) throws IOException;

    /** Checks the name, and forgets it. No file is deleted. */
    void drop(String table, String location) throws IOException;

    /** Has the name stand for the table, unless it does already. */
    void register(String table, String location) throws IOException;
  }
}
