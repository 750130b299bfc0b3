package dev.rowmill.internal.language;

import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.parse.BadSpecException;
import dev.rowmill.spec.BadRequestException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * A map in a spec file. It reports each fault at its line and goes on, and it knows which keys
 * nobody asked for. After a fault it is broken, and keeps quiet about what might only follow from
 * that.
 */
final class SpecMap {
  private static final String MERGE = "<<";

  private record Entry(int line, SpecValue value) {}

  private final SpecValue owner;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<String> asked = new HashSet<>();
  private boolean broken;

  private SpecMap(SpecValue owner, Map<String, Entry> given) {
    this.owner = owner;
    entries.putAll(given);
  }

  /** The map of one key that a bare value stands for. */
  static SpecMap of(String key, SpecValue value) {
    return new SpecMap(value, Map.of(key, new Entry(value.line(), value)));
  }

  /** A map whose keys are names. */
  SpecMap(SpecValue owner) {
    this.owner = owner;
    if (owner.node() instanceof MappingNode map) {
      add(map);
    } else {
      fault(owner.line(), "expected keys with their values");
    }
  }

  SpecMap(SpecValue owner, List<String> keys) {
    this(owner);
    for (String key : List.copyOf(entries.keySet())) {
      if (!keys.contains(key)) {
        fault(lineOf(key), "unknown key " + Literals.quote(key) + hint(key, keys));
        entries.remove(key);
      }
    }
  }

  Set<String> keys() {
    return entries.keySet();
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  boolean isBroken() {
    return broken;
  }

  /** See {@link Faults#isStored}. */
  boolean isStored() {
    return owner.faults().isStored();
  }

  int lineOf(String key) {
    Entry entry = entries.get(key);
    return entry == null ? owner.line() : entry.line();
  }

  /** Gives a key that is absent a value, which nobody need ask for. */
  void imply(String key, Object tree) {
    if (entries.putIfAbsent(key, new Entry(owner.line(), owner.child(YamlFile.nodeOf(tree))))
        == null) {
      asked.add(key);
    }
  }

  /** Gives a key that is there another value. */
  void replace(String key, Object tree) {
    entries.put(key, new Entry(lineOf(key), owner.child(YamlFile.nodeOf(tree))));
  }

  /** A key's value, which does not count as asked for. */
  Optional<SpecValue> peek(String key) {
    return Optional.ofNullable(entries.get(key)).map(Entry::value);
  }

  /** A key's value; empty if the key is absent, or its value is wrong. */
  <T> Optional<T> get(String key, Function<SpecValue, @Nullable T> reader) {
    asked.add(key);
    Entry entry = entries.get(key);
    try {
      T value = entry == null ? null : reader.apply(entry.value());
      // A reader that returns nothing has reported why.
      broken |= entry != null && value == null;
      return Optional.ofNullable(value);
    } catch (BadSpecException fatal) {
      throw fatal;
    } catch (BadRequestException e) {
      fault(lineOf(key), key + ": " + e.getMessage());
      return Optional.empty();
    }
  }

  <T> Optional<T> require(String key, Function<SpecValue, @Nullable T> reader) {
    if (!has(key) && !broken) {
      fault(owner.line(), "the key " + key + " is missing");
    }
    return get(key, reader);
  }

  boolean flag(String key) {
    return get(key, SpecValue::truth).orElse(false);
  }

  /** Makes something of values that were all read well. */
  <T> Optional<T> build(Supplier<@Nullable T> maker) {
    try {
      return broken ? Optional.empty() : Optional.ofNullable(maker.get());
    } catch (BadSpecException fatal) {
      throw fatal;
    } catch (BadRequestException e) {
      fault(owner.line(), String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** Reports it if more than one of these keys is given. */
  void atMostOne(List<String> given) {
    if (given.size() > 1) {
      asked.addAll(given);
      fault(lineOf(given.get(1)), given.get(0) + " and " + given.get(1) + " conflict; keep one");
    }
  }

  /** Reports the keys that nobody asked for. */
  void checkAllUsed(String what) {
    if (!broken) {
      entries.keySet().stream()
          .filter(key -> !asked.contains(key))
          .forEach(key -> fault(lineOf(key), key + " means nothing for " + what));
    }
  }

  void fault(int line, String message) {
    broken = true;
    owner.faults().add(line, owner.path(), message);
  }

  private void add(MappingNode map) {
    List<SpecMap> merged = new ArrayList<>();
    for (NodeTuple tuple : map.getValue()) {
      int line = YamlFile.line(tuple.getKeyNode().getStartMark());
      SpecValue value = owner.child(tuple.getValueNode());
      if (!(tuple.getKeyNode() instanceof ScalarNode key) || key.getValue().isEmpty()) {
        fault(line, "a key must be a name");
      } else if (key.isPlain() && key.getValue().equals(MERGE)) {
        (value.isList() ? value.list() : List.of(value))
            .forEach(other -> merged.add(new SpecMap(other)));
      } else if (entries.putIfAbsent(key.getValue(), new Entry(line, value)) != null) {
        fault(
            line,
            "the key "
                + Literals.quote(key.getValue())
                + " is repeated; it is on line "
                + lineOf(key.getValue())
                + " too");
      }
    }
    for (SpecMap other : merged) {
      other.entries.forEach(entries::putIfAbsent);
      broken |= other.broken;
    }
  }

  private static String hint(String key, List<String> keys) {
    if (key.matches("\\d{3}(\\.\\d+)?|\\d+%")) {
      return "; a comma ends a value inside braces, so write numbers without one";
    }
    if (key.contains(")") && !key.contains("(")) {
      return "; a comma ends a value inside braces, so put one that has a comma in quotes";
    }
    return key.contains(":") ? "; a colon needs a blank after it" : Suggestions.among(key, keys);
  }
}
