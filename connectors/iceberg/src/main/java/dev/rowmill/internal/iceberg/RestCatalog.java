package dev.rowmill.internal.iceberg;

import dev.rowmill.internal.table.CatalogAddress;
import dev.rowmill.internal.table.TableFormat;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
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
  public void check(String table, String location) throws IOException {
    call(catalog -> isRegistered(catalog, table, location));
  }

  @Override
  public void drop(String table, String location) throws IOException {
    call(catalog ->
        isRegistered(catalog, table, location)
            && catalog.dropTable(session, TableIdentifier.of(namespace, table)));
  }

  @Override
  public void register(String table, String location) throws IOException {
    call(catalog -> {
      if (isRegistered(catalog, table, location)) {
        return false;
      }
      for (int levels = 1; levels <= namespace.length(); levels++) {
        createIfMissing(catalog, Namespace.of(Arrays.copyOf(namespace.levels(), levels)));
      }
      catalog.registerTable(session, TableIdentifier.of(namespace, table), metadataFile(location));
      return true;
    });
  }

  @Override
  public void close() throws IOException {
    if (opened != null) {
      opened.close();
    }
  }

  /** Refuses a name that stands for other metadata than Rowmill's. */
  private boolean isRegistered(RESTSessionCatalog catalog, String table, String location) {
    String current;
    try {
      current =
          ((HasTableOperations) catalog.loadTable(session, TableIdentifier.of(namespace, table)))
              .operations()
              .current()
              .metadataFileLocation();
    } catch (NoSuchTableException | NoSuchNamespaceException e) {
      return false;
    }
    if (!metadataFile(location).equals(current)) {
      throw new BadRequestException(
          "the catalog has a table "
              + namespace
              + "."
              + table
              + " that something else has written, or that lies elsewhere ("
              + current
              + "); drop it, or choose another namespace");
    }
    return true;
  }

  private void createIfMissing(RESTSessionCatalog catalog, Namespace level) {
    try {
      if (!catalog.namespaceExists(session, level)) {
        catalog.createNamespace(session, level, Map.of());
      }
    } catch (AlreadyExistsException createdMeanwhile) {
      // Another run was quicker.
    }
  }

  private static String metadataFile(String location) {
    return MemoryTable.metadataFolder(location) + MemoryTable.METADATA_FILE;
  }

  private boolean call(Predicate<RESTSessionCatalog> request) throws IOException {
    try {
      return IcebergFormat.withOwnLoader(() -> request.test(catalog()));
    } catch (BadRequestException e) {
      throw e;
    } catch (RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      IOException failure =
          new IOException(
              "the catalog at "
                  + address.uri()
                  + (e instanceof NotAuthorizedException
                      ? " does not let Rowmill in; set ROWMILL_CATALOG_TOKEN or ROWMILL_CATALOG_CREDENTIAL"
                      : " failed: "
                          + String.valueOf(cause.getMessage())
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
