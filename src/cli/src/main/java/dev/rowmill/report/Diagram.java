package dev.rowmill.report;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.BoundColumn;
import dev.rowmill.internal.bind.KeySpace;
import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables as boxes, with parents to the left of their children, and a line for each reference.
 */
final class Diagram {
  private static final int WIDTH = 210;
  private static final int LINE = 18;
  private static final int GAP = 70;
  private static final int MOST_COLUMNS = 16;
  private static final int MOST_CHARACTERS = 26;

  private record Box(TableSlice table, List<Column> columns, int x, int y) {
    /** The middle of a column's line, or of the title for one that is not shown. */
    int yOf(String column) {
      return y
          + LINE * (columns.stream().map(Column::name).toList().indexOf(column) + 1)
          + LINE * 2 / 3;
    }

    int height() {
      return LINE * (columns.size() + 1) + LINE / 2;
    }
  }

  private Diagram() {}

  static Markup of(List<TableSlice> tables) {
    Map<String, Box> boxes = new LinkedHashMap<>();
    Map<String, Integer> depths = new HashMap<>();
    Map<Integer, Integer> bottoms = new HashMap<>();
    for (TableSlice table : tables) {
      int depth =
          depth(
              table.table().definition(),
              table.spec().spec(),
              tables.stream().map(TableSlice::name).collect(Collectors.toSet()),
              depths);
      Box box =
          new Box(
              table,
              table.table().columns().values().stream()
                  .map(BoundColumn::definition)
                  .limit(MOST_COLUMNS)
                  .toList(),
              1 + depth * (WIDTH + GAP),
              bottoms.getOrDefault(depth, 1));
      bottoms.put(depth, box.y() + box.height() + LINE);
      boxes.put(table.name(), box);
    }
    return Markup.of(
        "<svg class=\"diagram\" role=\"img\" aria-label=\"The tables and their references\" width=\"%d\" height=\"%d\">%s%s</svg>",
        (Collections.max(bottoms.keySet()) + 1) * (WIDTH + GAP) - GAP / 2,
        Collections.max(bottoms.values()),
        Markup.join(boxes.values().stream().flatMap(box -> lines(box, boxes))),
        Markup.join(boxes.values().stream().map(Diagram::draw)));
  }

  private static int depth(Table table, Spec spec, Set<String> shown, Map<String, Integer> known) {
    // Set first, so that tables which reference each other come to an end.
    if (known.putIfAbsent(table.name(), -1) == null) {
      int deepest = -1;
      for (Column column : table.columns()) {
        if (column.values() instanceof Values.Reference parent && shown.contains(parent.table())) {
          deepest = Math.max(deepest, depth(spec.table(parent.table()), spec, shown, known));
        }
      }
      known.put(table.name(), deepest + 1);
    }
    return known.getOrDefault(table.name(), 0);
  }

  private static Stream<Markup> lines(Box child, Map<String, Box> boxes) {
    List<Markup> lines = new ArrayList<>();
    for (BoundColumn column : child.table().table().columns().values()) {
      Values.Reference reference = column.parent().map(KeySpace.Parent::reference).orElse(null);
      if (reference != null && boxes.containsKey(reference.table())) {
        Box parent = requireNonNull(boxes.get(reference.table()));
        int x = parent.x() + WIDTH;
        int y = parent.yOf(reference.column());
        int end = parent.x() == child.x() ? x : child.x();
        lines.add(
            Markup.of(
                "<path d=\"M%d %d C%d %d %d %d %d %d\"/>",
                x,
                y,
                x + GAP / 2,
                y,
                end + (end == x ? GAP : -GAP) / 2,
                child.yOf(column.name()),
                end,
                child.yOf(column.name())));
      }
    }
    return lines.stream();
  }

  private static Markup draw(Box box) {
    return Markup.of(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\"/><text class=\"name\" x=\"%d\" y=\"%d\">%s</text>%s",
        box.x(),
        box.y(),
        WIDTH,
        box.height(),
        box.x() + 8,
        box.y() + LINE - 1,
        Markup.shortened(box.table().name(), MOST_CHARACTERS),
        Markup.join(
            box.columns().stream()
                .map(column ->
                    Markup.of(
                        "<text x=\"%d\" y=\"%d\">%s</text>",
                        box.x() + 8,
                        box.yOf(column.name()) + 5,
                        Markup.shortened(column.name(), MOST_CHARACTERS)))));
  }
}
