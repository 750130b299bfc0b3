package dev.rowmill.format;

/** A script for psql that creates and loads the tables. It is one stream, and has no parts. */
public record Sql() implements Text {
  @Override
  public String name() {
    return "sql";
  }
}
