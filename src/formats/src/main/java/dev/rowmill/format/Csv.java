package dev.rowmill.format;

import dev.rowmill.internal.delimited.Delimiters;

/**
 * RFC 4180, with LF between records and nested values as JSON. An empty string is quoted, and a
 * null is not. With a tab as the separator it is TSV.
 */
public record Csv(String separator, String nullText, boolean hasHeader) implements Delimited {
  public static final Csv DEFAULT = new Csv(",", "", true);
  public static final Csv TABS = new Csv("\t", "", true);

  public Csv {
    Delimiters.check(separator, nullText, true);
  }

  @Override
  public String name() {
    return separator.equals("\t") ? "tsv" : "csv";
  }
}
