package dev.rowmill.internal.draft;

import dev.rowmill.internal.bind.BoundSpec;
import dev.rowmill.internal.language.SpecReader;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.parse.BadSpecException;
import dev.rowmill.parse.Scaling;
import dev.rowmill.spec.BadRequestException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A whole spec. Its text is one that Rowmill accepts: whatever it would refuse is taken out, and
 * named.
 */
public final class DraftSpec {
  private static final Pattern FAULT = Pattern.compile("(?s):(\\d+): (.*)");

  /** A fault can hide another, in a column that is made from it. */
  private static final int MOST_ROUNDS = 50;

  private final Map<String, DraftTable> tables = new LinkedHashMap<>();
  private final List<String> remarks = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private long seed;

  /** By line of the last text, what takes that line's fault out of the spec. */
  private final Map<Integer, Consumer<String>> remedies = new HashMap<>();

  /** Refuses a count for a table that is not there. */
  public static void checkNames(Map<String, Long> rows, Set<String> tables) {
    rows.keySet().stream()
        .filter(name -> !name.isEmpty() && !tables.contains(name))
        .findFirst()
        .ifPresent(name -> {
          throw Checks.in(Suggestions.noTable(name, tables), "--rows");
        });
  }

  public DraftTable table(String name) {
    return tables.computeIfAbsent(name, unused -> new DraftTable());
  }

  public void remark(String text) {
    remarks.add(text);
  }

  /** See {@link DraftTable#problem}. */
  public void problem(String text) {
    problems.add(text);
  }

  public void seed(long value) {
    seed = value;
  }

  public String text(Consumer<String> onProblem) {
    tables
        .entrySet()
        .removeIf(table ->
            table.getValue().columns.isEmpty()
                && problems.add(table.getKey() + " is left out, since it has no column to fill"));
    String text = checkedText();
    problems.forEach(onProblem);
    tables.forEach((name, table) ->
        table.problems.forEach(problem -> onProblem.accept(name + ": " + problem)));
    return text;
  }

  private String checkedText() {
    if (tables.isEmpty() || tables.size() > SpecReader.MAX_TABLES) {
      throw new BadRequestException(
          tables.isEmpty()
              ? "found no table"
                  + problems.stream()
                      .limit(1)
                      .map(first -> "; " + first)
                      .collect(Collectors.joining())
              : String.format(
                  Locale.ROOT,
                  "found %,d tables, and a spec can have %,d; import fewer at a time",
                  tables.size(),
                  SpecReader.MAX_TABLES));
    }
    for (int round = 0; ; round++) {
      String text = write();
      try {
        BoundSpec unused = SpecReader.ofText("", text).bind(seed, Scaling.NONE);
        return text;
      } catch (BadSpecException refused) {
        if (round == MOST_ROUNDS || !takeOut(refused.faults())) {
          throw new BadRequestException(
              "cannot make a spec of this: "
                  + FAULT.matcher(refused.faults().get(0)).replaceFirst("$2"));
        }
      }
    }
  }

  private boolean takeOut(List<String> faults) {
    boolean hasChanged = false;
    for (Matcher fault : faults.stream().map(FAULT::matcher).filter(Matcher::matches).toList()) {
      Consumer<String> remedy = remedies.remove(Integer.parseInt(fault.group(1)));
      if (remedy != null) {
        remedy.accept(fault.group(2));
        hasChanged = true;
      }
    }
    return hasChanged;
  }

  private String write() {
    remedies.clear();
    List<String> lines = new ArrayList<>();
    comment(lines, "", remarks, problems);
    if (seed != 0) {
      lines.add("seed: " + seed);
    }
    lines.add("tables:");
    tables.forEach((name, table) -> {
      comment(lines, "  ", table.remarks, table.problems);
      lines.add("  " + FlowYaml.of(name) + ":");
      table.keys.forEach((key, value) -> {
        lines.add("    " + key + ": " + FlowYaml.of(value));
        if (!key.equals("rows")) {
          remedies.put(
              lines.size(),
              fault -> {
                table.keys.remove(key);
                table.problem(key + ": " + FlowYaml.of(value) + " is left out: " + fault);
              });
        }
      });
      lines.add("    columns:");
      table.columns.forEach((column, draft) -> {
        lines.add(
            "      "
                + FlowYaml.of(column)
                + ": "
                + FlowYaml.of(draft)
                + (draft.guesses.isEmpty()
                    ? ""
                    : "  # " + FlowYaml.comment(String.join("; ", draft.guesses))));
        Optional.ofNullable(draft.fallback)
            .ifPresent(plain ->
                remedies.put(
                    lines.size(),
                    fault -> {
                      table.add(column, plain);
                      table.problem(
                          column
                              + " has only its type, since Rowmill refuses "
                              + FlowYaml.of(draft)
                              + ": "
                              + fault);
                    }));
      });
    });
    return String.join("\n", lines) + "\n";
  }

  private static void comment(
      List<String> lines, String indent, Collection<String> remarks, Collection<String> problems) {
    remarks.forEach(remark -> lines.add(indent + "# " + FlowYaml.comment(remark)));
    problems.forEach(problem -> lines.add(indent + "# CHECK THIS: " + FlowYaml.comment(problem)));
  }
}
