package dev.rowmill.internal.table;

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

  /** Only Iceberg has catalogs. */
  default Catalog open(CatalogAddress catalog) throws IOException {
    throw new UnsupportedOperationException();
  }

  /** A namespace of a catalog. A table's location is the URI of its folder. */
  interface Catalog extends Closeable {
    /**
     * Whether it has the table. It refuses a name that stands for anything but a table as Rowmill
     * wrote it there.
     */
    boolean has(String table, String location) throws IOException;

    /** Forgets the table, and deletes no file. */
    void drop(String table) throws IOException;

    /**
     * Creates the table, whole, from the files that {@link #commit} gave. Its manifests must be in
     * place.
     */
    void create(String table, Map<String, byte[]> metadata) throws IOException;
  }
}
