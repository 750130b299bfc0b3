package dev.rowmill.cli;

import dev.rowmill.spec.BadRequestException;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The jars that are submitted to clusters. Each is known by its manifest, and its engine by a
 * class.
 */
enum Bundle {
  FLINK("Flink 1.20", "org/apache/flink/api/java/ExecutionEnvironment"),
  FLINK2("Flink 2", "org/apache/flink/streaming/api/environment/StreamExecutionEnvironment"),
  SPARK("Spark", "org/apache/spark/SparkContext");

  private final String engine;
  private final String engineClass;

  Bundle(String engine, String engineClass) {
    this.engine = engine;
    this.engineClass = engineClass;
  }

  /** Refuses to run from a bundle under another engine than its own. */
  static void checkEngine() {
    String title = Bundle.class.getPackage().getImplementationTitle();
    Bundle own =
        Stream.of(values()).filter(bundle -> bundle.jar().equals(title)).findFirst().orElse(null);
    if (own == null || own.fits()) {
      return;
    }
    throw new BadRequestException(
        own.jar()
            + " is for "
            + own.engine
            + Stream.of(values())
                .filter(Bundle::fits)
                .findFirst()
                .map(right -> ", but this is " + right.engine + "; submit " + right.jar())
                .orElse("; submit it there, or run bin/rowmill"));
  }

  private String jar() {
    return "rowmill-" + name().toLowerCase(Locale.ROOT) + "-bundle.jar";
  }

  /** Flink 1.20 also has the classes of Flink 2. */
  private boolean fits() {
    return Bundle.class.getResource("/" + engineClass + ".class") != null
        && !(this == FLINK2 && FLINK.fits());
  }
}
