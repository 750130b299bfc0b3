package dev.rowmill.cli;

import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.PipelineResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the engines' logs quiet unless they are asked for. Call before any engine class loads. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off");
  }

  static void counters(PipelineResult result) {
    Logger log = LoggerFactory.getLogger(Logging.class);
    if (log.isInfoEnabled()) {
      log.info("Counters: {}", sums(result));
    }
  }

  /** The counters by name, over all attempts. */
  static Map<String, Long> sums(PipelineResult result) {
    Map<String, Long> sums = new TreeMap<>();
    result
        .metrics()
        .allMetrics()
        .getCounters()
        .forEach(
            counter -> sums.merge(counter.getName().getName(), counter.getAttempted(), Long::sum));
    return sums;
  }
}
