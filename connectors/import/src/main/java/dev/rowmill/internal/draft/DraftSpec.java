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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A whole spec. Its text is one that Rowmill accepts: whatever it would refuse is taken out, and
 * named.
 */
public final class DraftSpec {
  private static final Pattern FAULT = Pattern.compile("(?s):(\\d+): (.*)");

  private static final String SAMPLE =
      "tables: {t: {rows: 9, columns: {a: {type: long, sequence: true}, b: {references: t.a}, c: {person: email}, d: timestamp, e: {type: timestamp, min: {expr: d}}}}}";

  /** A fault can hide another, in a column that is made from it. */
  private static final int MOST_ROUNDS = 50;

  private final Map<String, DraftTable> tables = new LinkedHashMap<>();
  private final List<String> remarks = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private long seed;

  /** By line of the last text, what takes that line's fault out of the spec, if it can. */
  private final Map<Integer, Predicate<String>> remedies = new HashMap<>();

  /** Starts to load what the trial of a spec needs, on another core. */
  public static void prepare() {
    Future<?> unused =
        CompletableFuture.runAsync(() -> SpecReader.ofText("", SAMPLE).bind(0, Scaling.NONE));
  }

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
      try {
        BoundSpec unused = SpecReader.ofText("", write(true)).bind(seed, Scaling.NONE);
        return write(false);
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
      Predicate<String> remedy = remedies.remove(Integer.parseInt(fault.group(1)));
      hasChanged |= remedy != null && remedy.test(fault.group(2));
    }
    return hasChanged;
  }

  /**
   * For a trial, it leaves out the columns that stand alone and are as an earlier one, or that only
   * ask for names or words. Those would take most of its time.
   */
  private String write(boolean isTrial) {
    Set<String> tried = new HashSet<>();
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
                return true;
              });
        }
      });
      lines.add("    columns:");
      int first = lines.size();
      table.columns.forEach((column, draft) -> {
        String keys = FlowYaml.of(draft);
        if (isTrial
            && draft.isAlone
            && lines.size() > first
            && (Stream.of("person", "faker", "words").anyMatch(draft::has) || !tried.add(keys))) {
          return;
        }
        lines.add(
            "      "
                + FlowYaml.of(column)
                + ": "
                + keys
                + (draft.guesses.isEmpty()
                    ? ""
                    : "  # " + FlowYaml.comment(String.join("; ", draft.guesses))));
        remedies.put(
            lines.size(), fault -> draft.fallback != null && replace(table, column, draft, fault));
      });
    });
    return String.join("\n", lines) + "\n";
  }

  /**
   * Puts a column's fallback in its place, and in that of each that the trial left out for being
   * the same.
   */
  private boolean replace(DraftTable own, String name, DraftColumn refused, String fault) {
    String keys = FlowYaml.of(refused);
    tables
        .values()
        .forEach(table ->
            table.columns.replaceAll((column, draft) -> {
              DraftColumn plain = draft.fallback;
              if (plain == null
                  || !((table.equals(own) && column.equals(name))
                      || (refused.isAlone && draft.isAlone && FlowYaml.of(draft).equals(keys)))) {
                return draft;
              }
              table.problem(
                  column + " has only its type, since Rowmill refuses " + keys + ": " + fault);
              return plain;
            }));
    return true;
  }

  private static void comment(
      List<String> lines, String indent, Collection<String> remarks, Collection<String> problems) {
    remarks.forEach(remark -> lines.add(indent + "# " + FlowYaml.comment(remark)));
    problems.forEach(problem -> lines.add(indent + "# CHECK THIS: " + FlowYaml.comment(problem)));
  }
}
