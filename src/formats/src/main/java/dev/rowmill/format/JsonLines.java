package dev.rowmill.format;

/** A JSON object to a line. A null is written, so that every line has every column. */
public record JsonLines() implements Text {
  @Override
  public String name() {
    return "jsonl";
  }
}
