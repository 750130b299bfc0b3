package dev.rowmill.cli;

/** Keeps the engines' logs quiet unless they are asked for. Call before any engine class loads. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off");
  }
}
