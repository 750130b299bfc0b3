package dev.rowmill.internal.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.table.TableFormat;
import dev.rowmill.internal.table.TableType;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * A namespace of a REST catalog. Its settings come from the environment, so that no secret travels
 * with a job.
 */
final class RestCatalog implements TableFormat.Catalog {
  private static final String SETTINGS_PREFIX = "ROWMILL_CATALOG_";

  /** The library's own would wait for minutes. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "rest.client.max-retries",
          "2",
          "rest.client.connection-timeout-ms",
          "3000",
          "rest.client.socket-timeout-ms",
          "60000");

  private final CatalogAddress address;
  private final Namespace namespace;
  private final SessionContext session = SessionContext.createEmpty();
  private @Nullable RESTSessionCatalog opened;

  RestCatalog(CatalogAddress address) {
    this.address = address;
    namespace = Namespace.of(address.namespace().split("\\.", -1));
  }

  @Override
  public boolean has(String table, String location) throws IOException {
    return call(catalog -> {
      if (!catalog.tableExists(session, id(table))) {
        return false;
      }
      TableMetadata found = operationsOf(catalog.loadTable(session, id(table))).current();
      String ownManifests = location + "/" + TableType.ICEBERG.folder() + "/" + MemoryTable.PREFIX;
      if (found.snapshots().size() != 1
          || !found.snapshots().get(0).manifestListLocation().startsWith(ownManifests)
          || found.schemas().size() != 1) {
        throw new BadRequestException(
            "the catalog has a table "
                + id(table)
                + " at "
                + found.location()
                + (found.location().equals(location)
                    ? ", which something else has written to"
                    : " already")
                + "; drop it, or choose another namespace");
      }
      return true;
    });
  }

  @Override
  public void drop(String table) throws IOException {
    call(catalog -> catalog.dropTable(session, id(table)));
  }

  /** A staged creation, since not every catalog can register a table that exists. */
  @Override
  public void create(String table, Map<String, byte[]> metadata) throws IOException {
    TableMetadata written =
        TableMetadataParser.fromJson(
            new String(requireNonNull(metadata.get(MemoryTable.METADATA_FILE)), UTF_8));
    call(catalog -> {
      for (int levels = 1; levels <= namespace.length(); levels++) {
        createIfMissing(catalog, Namespace.of(Arrays.copyOf(namespace.levels(), levels)));
      }
      Transaction creation =
          catalog
              .buildTable(session, id(table), written.schema())
              .withPartitionSpec(written.spec())
              .withLocation(written.location())
              .withProperty(
                  TableProperties.FORMAT_VERSION, Integer.toString(written.formatVersion()))
              .createTransaction();
      TableOperations staged = operationsOf(creation.table());
      if (!staged.current().schema().sameSchema(written.schema())
          || !staged.current().spec().equals(written.spec())) {
        throw new IllegalStateException(
            "it numbers the fields of " + table + " otherwise than the files do");
      }
      staged.commit(
          staged.current(),
          TableMetadata.buildFrom(staged.current())
              .setBranchSnapshot(written.currentSnapshot(), SnapshotRef.MAIN_BRANCH)
              .build());
      creation.commitTransaction();
      return true;
    });
  }

  @Override
  public void close() throws IOException {
    if (opened != null) {
      opened.close();
    }
  }

  private TableIdentifier id(String table) {
    return TableIdentifier.of(namespace, table);
  }

  private static TableOperations operationsOf(Table table) {
    return ((HasTableOperations) table).operations();
  }

  private void createIfMissing(RESTSessionCatalog catalog, Namespace level) {
    try {
      if (!catalog.namespaceExists(session, level)) {
        catalog.createNamespace(session, level, new HashMap<>());
      }
    } catch (AlreadyExistsException createdMeanwhile) {
      // Another run was quicker.
    }
  }

  private boolean call(Predicate<RESTSessionCatalog> request) throws IOException {
    try {
      return IcebergFormat.withOwnLoader(() -> request.test(catalog()));
    } catch (BadRequestException e) {
      throw e;
    } catch (RuntimeException e) {
      Throwable cause = IoErrors.innermost(e);
      IOException failure =
          new IOException(
              "the catalog at "
                  + address.uri()
                  + (e instanceof NotAuthorizedException
                      ? " does not let Rowmill in; set ROWMILL_CATALOG_TOKEN or ROWMILL_CATALOG_CREDENTIAL"
                      : " failed: "
                          + Objects.requireNonNullElse(cause.getMessage(), e.toString())
                              .replaceFirst("^Connect to .* failed: ", "")));
      // Not as its cause, which messages would show in its place.
      failure.addSuppressed(e);
      throw failure;
    }
  }

  /** It reads no file, so its tables get no real file system. */
  private RESTSessionCatalog catalog() {
    if (opened == null) {
      Map<String, String> settings = new HashMap<>(DEFAULTS);
      System.getenv()
          .forEach((name, value) -> {
            if (name.startsWith(SETTINGS_PREFIX)) {
              settings.put(
                  name.substring(SETTINGS_PREFIX.length())
                      .toLowerCase(Locale.ROOT)
                      .replace("__", ".")
                      .replace('_', '-'),
                  value);
            }
          });
      settings.put(CatalogProperties.URI, address.uri());
      opened =
          new RESTSessionCatalog(
              config ->
                  HTTPClient.builder(config)
                      .uri(config.get(CatalogProperties.URI))
                      .withHeaders(RESTUtil.configHeaders(config))
                      .build(),
              (context, config) -> new InMemoryFileIO());
      opened.initialize("rowmill", settings);
    }
    return opened;
  }
}
