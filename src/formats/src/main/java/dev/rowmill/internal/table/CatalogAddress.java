package dev.rowmill.internal.table;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import java.io.Serializable;
import java.util.List;

/**
 * A namespace of an Iceberg REST catalog.
 *
 * @param namespace with dots between its levels
 */
public record CatalogAddress(String uri, String namespace) implements Serializable {
  public CatalogAddress {
    if (uri.matches("[^/]*//[^/]*@.*|.*\\?.*")) {
      throw new BadRequestException(
          "a catalog's address holds no password and no query; set ROWMILL_CATALOG_TOKEN or ROWMILL_CATALOG_CREDENTIAL");
    }
    if (!uri.matches("(?i)https?://[^/\\s]\\S*")) {
      throw new BadRequestException(
          "a catalog's address starts with http:// or https://, but is " + Literals.quote(uri));
    }
    if (List.of(namespace.split("\\.", -1)).contains("")) {
      throw new BadRequestException(
          "a namespace is a name, or several with dots between them, but is "
              + Literals.quote(namespace));
    }
  }
}
