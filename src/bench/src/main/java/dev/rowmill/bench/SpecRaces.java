package dev.rowmill.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The races of spec files. */
record SpecRaces(Path scratch, int rounds) {
  private static final double RETAIL_SCALE = 6.5;
  private static final double TPCH_SCALE = 5.5;

  /** A spec against the colspecs that it equals, and the bank against DuckDB. */
  void specs() throws IOException, InterruptedException {
    Workload spec =
        new Workload(
            "uniform",
            Workload.UNIFORM.rows(),
            Contenders.CHECKOUT
                .resolve("src/bench/src/main/resources/dev/rowmill/bench/uniform.yaml")
                .toString());
    new Race(
            "uniform",
            spec.rows(),
            rounds,
            List.of(
                Contenders.folder("DirectRunner", Workload.UNIFORM, ""),
                Contenders.launcher("the same as a spec", spec, "", "-f", "out")))
        .run(scratch, false);
    Workload bank = Workload.bank();
    List<Contender> contenders =
        new ArrayList<>(
            List.of(
                Contenders.folder("DirectRunner", bank, ""),
                Contenders.launcher(
                    "Rowmill, movements as one stream",
                    bank,
                    "",
                    "--table=movement",
                    "-f",
                    "out.csv")));
    contenders.addAll(Contenders.duckDbs(bank, "FORMAT csv"));
    new Race("bank", bank.rows(), rounds, contenders).run(scratch, false);
  }

  void retail() throws IOException, InterruptedException {
    Contender retail =
        Contender.of(
            "retail, in a 512 MB heap",
            "env",
            "JAVA_OPTS=-Xmx512m",
            Contenders.CHECKOUT.resolve("bin/rowmill"),
            Contenders.CHECKOUT.resolve("pipelines/retail/retail.yaml"),
            "--scale",
            RETAIL_SCALE,
            "-f",
            "out");
    new Race(
            "retail beside uniform",
            Workload.UNIFORM.rows(),
            rounds,
            List.of(
                retail,
                Contenders.folder("DirectRunner", Workload.UNIFORM, ""),
                Contenders.tpch(TPCH_SCALE)))
        .run(scratch, false);
  }
}
