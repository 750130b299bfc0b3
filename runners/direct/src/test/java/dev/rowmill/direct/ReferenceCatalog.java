package dev.rowmill.direct;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.Files;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;

/** Iceberg's own REST catalog on loopback, over its JDBC catalog and local files. */
final class ReferenceCatalog {
  /** The catalog's way to its metadata files, with no Hadoop. */
  static final class LocalFiles implements FileIO {
    private static final long serialVersionUID = 1;

    @Override
    public InputFile newInputFile(String location) {
      return Files.localInput(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
      return Files.localOutput(location);
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException("a catalog must delete nothing");
    }
  }

  final JdbcCatalog tables = new JdbcCatalog(settings -> new LocalFiles(), null, true);
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  ReferenceCatalog(Path dir) throws Exception {
    tables.initialize(
        "reference",
        Map.of(
            CatalogProperties.URI,
            "jdbc:sqlite:" + dir.resolve("catalog.db"),
            CatalogProperties.WAREHOUSE_LOCATION,
            dir.toString()));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(
        new ServletHolder(new RESTCatalogServlet(new RESTCatalogAdapter(tables))), "/*");
    server.setHandler(context);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getURI().getPort();
  }

  void stop() throws Exception {
    server.stop();
    tables.close();
  }
}
