package dev.rowmill.internal.input;

import java.io.Serializable;

/**
 * Which of an input's line breaks end a row.
 *
 * @param separator of the fields, one of which can be quoted and then span lines; or nothing, where
 *     quotes mean nothing
 * @param skipsBlankLines whether an empty line is no row
 */
public record RecordSyntax(String separator, boolean skipsBlankLines) implements Serializable {
  public static final RecordSyntax LINES = new RecordSyntax("", false);
}
