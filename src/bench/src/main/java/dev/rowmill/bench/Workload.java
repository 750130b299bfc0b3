package dev.rowmill.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.format.PigText;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** A shape of data that is timed, with the rows that it is timed at. */
record Workload(String name, long rows, String colspecs) {
  static final long SEED = 42;

  static final Workload UNIFORM =
      new Workload(
          "uniform",
          100_000_000,
          "l:1:1000000000:u:0 i:1:1000:u:0 s:20:1000000:u:10 d:1:100000:u:5 s:10:1000:u:0");
  static final Workload SKEWED =
      new Workload(
          "skewed",
          100_000_000,
          "s:20:1600000:z:7 i:1:2:u:0 i:1:20:z:0 s:10:1800000:z:20 l:1:1000000:z:0 l:1:86400:z:0 d:1:100000:z:5");
  static final Workload PAGE_VIEWS =
      new Workload("page_views", 10_000_000, SKEWED.colspecs + " m:10:1:z:0 bm:10:1:z:20");
  static final Workload WIDEROW =
      new Workload("widerow", 2_500_000, "s:20:10000:z:0" + " i:1:10000:u:0".repeat(500));

  /**
   * The whole bank, in place of colspecs. The rows are its movements, the only table that its peers
   * write.
   */
  static Workload bank() {
    return new Workload(
        "bank", 50_000_000, Contenders.CHECKOUT.resolve("pipelines/bank/bank.yaml").toString());
  }

  /**
   * A spec among the resources, in place of colspecs. The rows are those of its fact table, which
   * has its name.
   */
  static Workload facts(String name, long rows) {
    return new Workload(
        name,
        rows,
        Contenders.CHECKOUT
            .resolve("src/bench/src/main/resources/dev/rowmill/bench/" + name + ".yaml")
            .toString());
  }

  /**
   * The shipped specs whose rows depend on each other, with about 30M rows in all. The rows are
   * those of the table from which the others descend.
   */
  static List<Workload> dependent() {
    return List.of(
        new Workload(
            "shop", 1_700_000, Contenders.CHECKOUT.resolve("pipelines/shop/shop.yaml").toString()),
        new Workload(
            "visits",
            4_200_000,
            Contenders.CHECKOUT.resolve("pipelines/clicks/clicks.yaml").toString()),
        new Workload(
            "sensors",
            3000,
            Contenders.CHECKOUT.resolve("pipelines/sensors/sensors.yaml").toString()));
  }

  String rowsPrefix() {
    return switch (name) {
      case "bank" -> "movement=";
      case "shop" -> "customers=";
      default -> colspecs.endsWith(".yaml") ? name + "=" : "";
    };
  }

  List<String> columns() {
    return List.of(colspecs.split(" "));
  }

  Selection selection() {
    return Selection.of(Colspecs.parse(SEED, rows, columns()), Colspecs.TABLE);
  }

  long estimatedBytes() {
    return (long)
        (rows
            * SizeEstimate.rowBytes(
                TableSlice.of(selection()), FormatSettings.of(PigText.DEFAULT)));
  }

  /** A peer's query for this shape. */
  String query(String suffix) throws IOException {
    return resource(name + suffix);
  }

  static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Workload.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
