package dev.rowmill.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Table;
import java.util.Map;

/** Checks the columns that a table's {@code partition_by} and {@code order_by} name. */
final class LayoutKeys {
  private static final int MAX_KEY_BYTES = 16_384;

  private LayoutKeys() {}

  static void check(Scope scope, Map<String, BoundColumn> written) {
    Table table = scope.table;
    scope.binder.binding(table.name() + ": partition_by", () -> checkPartitions(table, written));
    scope.binder.binding(
        table.name() + ": order_by",
        () -> table.orderBy().stream().map(key -> typeOf(key.column(), table, written)).toList());
  }

  private static Table checkPartitions(Table table, Map<String, BoundColumn> written) {
    for (String name : table.partitionBy()) {
      Kind kind = typeOf(name, table, written).kind();
      if (kind.isReal() || kind == Kind.BYTES) {
        throw new BadRequestException(
            name
                + " has the type "
                + kind.word()
                + ", which readers do not get back exactly from a folder's name");
      }
      if (name.startsWith("_") || name.startsWith(".")) {
        throw new BadRequestException(
            "readers skip a folder whose name starts as " + Literals.quote(name) + " does");
      }
    }
    if (!written.isEmpty() && table.partitionBy().size() == written.size()) {
      throw new BadRequestException("it names every column, so none would be left for the files");
    }
    return table;
  }

  private static ScalarType typeOf(String name, Table table, Map<String, BoundColumn> written) {
    if (table.column(name).hidden()) {
      throw new BadRequestException(name + " is hidden; only a column that is written will do");
    }
    if (!(requireNonNull(written.get(name)).requireText().node().shape()
        instanceof ScalarVector shape)) {
      throw new BadRequestException(name + " is an array, map or struct, which has no order");
    }
    Checks.range("the bytes of the longest " + name, shape.maxBytes(), 0, MAX_KEY_BYTES);
    return shape.type();
  }
}
