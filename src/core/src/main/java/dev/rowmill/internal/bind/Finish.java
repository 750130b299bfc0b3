package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Texts;
import dev.rowmill.internal.graph.Formatted;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.TimeFormat;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Locale;

/** Applies the keys that go with any source of values: suffix, max_length, format and zone. */
record Finish(Scope scope, Column column, boolean isMapKey, Calls calls) {
  /** Strings with the column's suffix, cut to its greatest length. */
  Node text(Node node) {
    if (column.suffix().isEmpty()) {
      return cut(node);
    }
    if (!(node.shape() instanceof TextVector texts)
        || texts.type().kind() != Kind.STRING
        || column.values() instanceof Values.Lines
        || column.values() instanceof Values.Reference) {
      throw new BadRequestException("suffix: this is for a column of strings that is no reference");
    }
    return cut(Texts.join(calls, List.of("", column.suffix()), List.of(node)));
  }

  private Node cut(Node node) {
    if (column.maxLength() == 0) {
      return node;
    }
    if (!(node.shape() instanceof TextVector texts)
        || texts.type().kind() != Kind.STRING
        || column.values() instanceof Values.Lines) {
      throw new BadRequestException("max_length: this is for a column of strings");
    }
    if (texts.maxLength() <= column.maxLength()) {
      return node;
    }
    List<Values> sources = column.withNested().map(Column::values).toList();
    boolean mustDiffer =
        isMapKey
            || (scope.isTable() && scope.table.unique().contains(column.name()))
            || sources.stream().anyMatch(Finish::neverRepeat);
    if (mustDiffer || sources.stream().anyMatch(Values.Reference.class::isInstance)) {
      throw new BadRequestException(
          String.format(
              Locale.ROOT,
              "max_length: values can be up to %,d long, and once cut could %s",
              texts.maxLength(),
              mustDiffer
                  ? "repeat, which these must not; allow that length, or make them shorter"
                  : "miss their parent's; cut the parent's column"));
    }
    return Texts.cut(calls, node, column.maxLength());
  }

  /**
   * A reference is spelled as its parent is, also in a case. No other column takes a format from
   * what it is made of.
   */
  Node formatted(Node node) {
    TimeFormat format = column.format();
    if (format == null) {
      boolean inherits =
          column.values() instanceof Values.Reference || column.values() instanceof Values.Cases;
      return inherits && !isMapKey ? node : Formatted.of(node, null);
    }
    return Checks.under(
        format.pattern() != null ? "format" : "zone",
        () -> {
          if (!(node.shape() instanceof NumberVector times)
              || !times.type().kind().isTime()
              || isMapKey) {
            throw new BadRequestException(
                "this is for a column of dates or times, other than a map's keys");
          }
          if (format.zone() != null
              && (times.type().kind() != Kind.TIMESTAMP || format.isNumber())) {
            throw new BadRequestException(
                (format.isNumber() ? "a count from 1970" : "a " + times.type())
                    + " is the same in every zone; leave zone out");
          }
          // Making its writer checks the pattern and the zone.
          CellWriter unused = CellWriter.formatted(times.withFormat(format));
          return Formatted.of(node, format);
        });
  }

  private static boolean neverRepeat(Values values) {
    return (values instanceof Values.Chosen chosen && chosen.distribution().neverRepeats())
        || (values instanceof Values.Keyed keyed && keyed.domain() instanceof Domain.Numbered)
        || (values instanceof Values.Person person && person.part().neverRepeats());
  }
}
