package dev.rowmill.internal.profile;

import dev.rowmill.internal.draft.DraftTable;
import dev.rowmill.internal.input.CsvHeader;
import dev.rowmill.spec.BadRequestException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives the texts of a CSV file their types. DuckDB's own guess would take 01/02/2024 for one of
 * its two dates without a word.
 */
final class CsvColumns {
  private static final int TRIAL_ROWS = 2000;
  private static final double MOST = 0.9;
  private static final String NULL_WORDS =
      "('', 'NA', 'N/A', 'n/a', 'NULL', 'null', 'NaN', 'nan', '\\N', '#N/A')";
  private static final String CLOCK = "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?";
  private static final String DAY = "\\d{4}[-/]\\d\\d?[-/]\\d\\d?";

  /**
   * One way to read a text v. Two with the same {@code rival} that both fit could mean different
   * values.
   */
  private record Reading(String pattern, String value, String rival) {
    String sql() {
      return "CASE WHEN regexp_full_match(v, " + DuckDb.text(pattern) + ") THEN " + value + " END";
    }
  }

  private static final List<Reading> READINGS =
      Stream.concat(
              Stream.of(
                  new Reading("(?i)true|false", "lower(v) = 'true'", ""),
                  new Reading("[-+]?(0|[1-9]\\d*)(\\.0)?", "TRY_CAST(v AS BIGINT)", ""),
                  new Reading(
                      "[-+]?((0|[1-9]\\d{0,16})(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?",
                      "TRY_CAST(v AS DOUBLE)",
                      "number"),
                  new Reading(
                      "[-+]?[1-9]\\d{0,2}(,\\d{3})*|0",
                      "TRY_CAST(replace(v, ',', '') AS BIGINT)", "number"),
                  new Reading(
                      "[-+]?(0|[1-9]\\d{0,2}(,\\d{3})*)(\\.\\d+)?",
                      "TRY_CAST(replace(v, ',', '') AS DOUBLE)", "number"),
                  new Reading(
                      "[-+]?(0|[1-9]\\d*|[1-9]\\d{0,2}(\\.\\d{3})+)(,\\d+)?",
                      "TRY_CAST(replace(replace(v, '.', ''), ',', '.') AS DOUBLE)", "number"),
                  new Reading(
                      "[-+]?[1-9]\\d{0,2}([ \\x{A0}\\x{202F}']\\d{3})*([.,]\\d+)?|0([.,]\\d+)?",
                      "TRY_CAST(regexp_replace(replace(v, ',', '.'), '[^\\d.+-]', '', 'g') AS DOUBLE)",
                      "number"),
                  new Reading(
                      "-?[$€£](\\d+|\\d{1,3}(,\\d{3})+)(\\.\\d\\d?)?",
                      "TRY_CAST(regexp_replace(v, '[^\\d.-]', '', 'g') AS DOUBLE)", ""),
                  new Reading(DAY, "TRY_CAST(v AS DATE)", ""),
                  new Reading(DAY + "([T ]" + CLOCK + ")?", "TRY_CAST(v AS TIMESTAMP)", ""),
                  new Reading(
                      DAY + "[T ]" + CLOCK + " ?(Z|UTC|[-+]\\d\\d(:?\\d\\d)?)",
                      "TRY_CAST(v AS TIMESTAMPTZ)",
                      ""),
                  new Reading(CLOCK, "TRY_CAST(v AS TIME)", ""),
                  new Reading(
                      "[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}",
                      "TRY_CAST(v AS UUID)", "")),
              Stream.of(
                      "%d.%m.%Y",
                      "%d/%m/%Y",
                      "%m/%d/%Y",
                      "%d-%m-%Y",
                      "%m-%d-%Y",
                      "%d %b %Y",
                      "%d %B %Y",
                      "%d-%b-%Y",
                      "%b %d, %Y",
                      "%B %d, %Y")
                  .flatMap(day ->
                      Stream.of(
                          new Reading(".*\\d{4}", "try_strptime(v, '" + day + "')::DATE", "day"),
                          new Reading(
                              ".*\\d{4},? \\d.*",
                              "try_strptime(v, ['"
                                  + day
                                  + " %H:%M:%S', '"
                                  + day
                                  + " %H:%M', '"
                                  + day
                                  + " %I:%M:%S %p', '"
                                  + day
                                  + " %I:%M %p'])",
                              "day"))))
          .toList();

  private final DuckDb db;
  private final String table;
  private final CsvHeader.Table header;
  private final DraftTable draft;

  CsvColumns(DuckDb db, String table, CsvHeader.Table header, DraftTable draft) {
    this.db = db;
    this.table = table;
    this.header = header;
    this.draft = draft;
  }

  /** The expression that gives a column of texts its values. */
  String typed(String column) {
    String trimmed =
        "CASE WHEN trim("
            + DuckDb.name(column)
            + ") NOT IN "
            + NULL_WORDS
            + " THEN trim("
            + DuckDb.name(column)
            + ") END";
    String texts = "(SELECT " + trimmed + " AS v FROM " + table + ") WHERE v IS NOT NULL";
    List<Reading> likely = fitting("(FROM " + texts + " LIMIT " + TRIAL_ROWS + ")", READINGS, MOST);
    List<Reading> fitting = likely.isEmpty() ? likely : fitting(texts, likely, 1);
    if (fitting.isEmpty()) {
      if (!likely.isEmpty()) {
        draft.problem(
            column
                + " is taken as text, since a few of its values are not of the type that the others have");
      }
      return header.isSpaced()
          ? "nullif(trim(" + DuckDb.name(column) + "), '')"
          : DuckDb.name(column);
    }
    Reading first = fitting.get(0);
    for (Reading other : fitting) {
      // A point beside commas between the fields marks decimals.
      boolean isPlain = first.equals(READINGS.get(2)) && header.separator() != ';';
      if (!isPlain
          && !first.rival().isEmpty()
          && other.rival().equals(first.rival())
          && db.count(
                  "SELECT count(*) FROM " + texts + " AND " + first.sql() + " <> " + other.sql())
              > 0) {
        throw new BadRequestException(
            "the column "
                + column
                + (first.rival().equals("day")
                    ? " has dates that could have the day or the month first; save them as in 2024-12-31"
                    : " has numbers in which a point or comma could mark decimals or thousands; save them as in 1234.5"));
      }
    }
    return "(SELECT " + first.sql() + " FROM (SELECT " + trimmed + " AS v))";
  }

  /** The readings that take at least that share of the texts. */
  private List<Reading> fitting(String texts, List<Reading> readings, double share) {
    long[] counts =
        db.counts(
            "SELECT count(*)"
                + readings.stream()
                    .map(reading -> ", count(" + reading.sql() + ")")
                    .collect(Collectors.joining())
                + " FROM "
                + texts);
    return IntStream.range(0, readings.size())
        .filter(i -> counts[0] > 0 && (double) counts[i + 1] >= share * (double) counts[0])
        .mapToObj(readings::get)
        .toList();
  }
}
