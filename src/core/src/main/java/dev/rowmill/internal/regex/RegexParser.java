package dev.rowmill.internal.regex;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.spec.BadRequestException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** Turns a regular expression in Java's syntax into a deterministic automaton with no cycle. */
final class RegexParser {
  private static final int MAX_LENGTH = 5000;
  private static final int MAX_DEPTH = 50;
  private static final int MAX_STATES = 20_000;
  private static final int MAX_TRANSITIONS = 200_000;

  /** In Lucene's units, of which it gets through these in well under a second. */
  private static final int MAX_WORK = 50_000;

  /** How often * and + repeat at most. */
  private static final int MOST_REPEATS = 8;

  private static final String IGNORE_CASE = "(?i)";
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?:|\\?<[a-zA-Z]\\w*>|(?!\\?))");
  private static final Pattern QUANTIFIER = Pattern.compile("(?:[*+?]|\\{(\\d+)(,?)(\\d*)})\\??");

  private final String regex;
  private final CharacterSets sets;
  private int at;

  private RegexParser(String regex) {
    this.regex = regex;
    at = regex.startsWith(IGNORE_CASE) ? IGNORE_CASE.length() : 0;
    sets = new CharacterSets(at > 0);
  }

  static Automaton parse(String regex) {
    Checks.range("the length of a regular expression", regex.length(), 1, MAX_LENGTH);
    try {
      Pattern unused = Pattern.compile(regex);
      return checked(
          Operations.removeDeadStates(
              Operations.determinize(new RegexParser(regex).choice(0), MAX_WORK)));
    } catch (PatternSyntaxException e) {
      throw new BadRequestException(
          "this is no regular expression: "
              + e.getDescription()
              + (e.getIndex() < 0
                  ? ""
                  : ", near character " + Math.min(regex.length(), e.getIndex() + 1)));
    } catch (TooComplexToDeterminizeException e) {
      throw tooLarge();
    }
  }

  static BadRequestException tooLarge() {
    return new BadRequestException(
        "the automaton of this regular expression would be too large; repeat less, or give its parts columns of their own and join them in a template");
  }

  private Automaton choice(int depth) {
    Checks.range("the depth of brackets", depth, 0, MAX_DEPTH);
    List<Automaton> options = new ArrayList<>();
    do {
      options.add(sequence(depth));
      checkSize(options, 1);
    } while (skip("|"));
    return options.size() == 1 ? options.get(0) : checked(Operations.union(options));
  }

  private Automaton sequence(int depth) {
    List<Automaton> parts = new ArrayList<>(List.of(Automata.makeEmptyString()));
    if (depth == 0) {
      skip("^");
    }
    while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
      if (depth == 0
          && regex.charAt(at) == '$'
          && (at + 1 == regex.length() || regex.charAt(at + 1) == '|')) {
        at++;
      } else {
        parts.add(repeated(atom(depth)));
        checkSize(parts, 1);
      }
    }
    return concatenate(parts);
  }

  private Automaton atom(int depth) {
    Matcher group = GROUP.matcher(regex).region(at, regex.length());
    if (group.lookingAt()) {
      at = group.end();
      Automaton inner = choice(depth + 1);
      at++;
      return inner;
    }
    char next = regex.charAt(at);
    if ("(^$*+?{".indexOf(next) >= 0) {
      throw new BadRequestException(
          "character "
              + (at + 1)
              + " starts "
              + (next == '('
                  ? "a look-around, an atomic group or flags, of which only (?i) at the very start can be generated"
                  : next == '^' || next == '$'
                      ? "an anchor, which can only stand at an end"
                      : "a second or possessive quantifier; put the first in brackets"));
    }
    String atom = CharacterSets.atomAt(regex, at);
    at += atom.length();
    return sets.of(atom);
  }

  private Automaton repeated(Automaton atom) {
    Matcher quantifier = QUANTIFIER.matcher(regex).region(at, regex.length());
    if (!quantifier.lookingAt()) {
      return atom;
    }
    char sign = regex.charAt(at);
    at = quantifier.end();
    int min = sign == '{' ? Integer.parseInt(quantifier.group(1)) : sign == '+' ? 1 : 0;
    int max =
        sign == '?'
            ? 1
            : sign == '{' && quantifier.group(2).isEmpty()
                ? min
                : sign == '{' && !quantifier.group(3).isEmpty()
                    ? Integer.parseInt(quantifier.group(3))
                    : Math.max(min, MOST_REPEATS);
    // What can be empty leads from each of its copies to every later one.
    checkSize(List.of(atom), atom.isAccept(0) ? (double) max * max : max);
    return checked(Operations.removeDeadStates(Operations.repeat(atom, min, max)));
  }

  private static Automaton concatenate(List<Automaton> parts) {
    List<Automaton> mayBeEmpty = parts.stream().filter(part -> part.isAccept(0)).toList();
    checkSize(mayBeEmpty, mayBeEmpty.size() / 8.0);
    return checked(Operations.removeDeadStates(Operations.concatenate(parts)));
  }

  private boolean skip(String text) {
    boolean isNext = regex.startsWith(text, at);
    at += isNext ? text.length() : 0;
    return isNext;
  }

  private static Automaton checked(Automaton automaton) {
    checkSize(List.of(automaton), 1);
    return automaton;
  }

  private static void checkSize(List<Automaton> parts, double copies) {
    if (copies * parts.stream().mapToInt(Automaton::getNumStates).sum() > MAX_STATES
        || copies * parts.stream().mapToInt(Automaton::getNumTransitions).sum() > MAX_TRANSITIONS) {
      throw tooLarge();
    }
  }
}
