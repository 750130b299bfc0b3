package dev.rowmill.internal.expr;

import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression as it is written, before any type is known. */
sealed interface Syntax {
  record Null() implements Syntax {}

  /** A number with its sign, as its text. */
  record Numeral(String text) implements Syntax {}

  /** A text in quotes, which takes the type that it meets. */
  record Quoted(String text) implements Syntax {}

  /** TRUE, FALSE, or a literal such as DATE '2024-01-31'. */
  record Typed(ScalarType type, String text) implements Syntax {}

  /** A column, or a path to one. Only a name in quotes must match in case. */
  record Name(String text, boolean isQuoted) implements Syntax {}

  /** The operator is +, - or NOT. */
  record Unary(String operator, Syntax operand) implements Syntax {}

  /** The operator is a sign, AND or OR. */
  record Binary(String operator, Syntax left, Syntax right) implements Syntax {}

  record IsNull(Syntax operand, boolean negated) implements Syntax {}

  record Between(Syntax operand, Syntax least, Syntax greatest) implements Syntax {}

  record In(Syntax operand, List<Syntax> items) implements Syntax {}

  record Cast(Syntax operand, ScalarType type) implements Syntax {}

  record Extract(String part, Syntax operand) implements Syntax {}

  record Interval(Syntax count, String unit) implements Syntax {}

  /** The name is in lower case. */
  record Call(String name, List<Syntax> arguments) implements Syntax {}

  /** A call of random(), with the number of those before it. */
  record Draw(int place) implements Syntax {}

  /** A function of a row's children. The name is in lower case. */
  record Aggregate(String name, Syntax argument, Uses uses) implements Syntax {}

  /** What an expression reads at its own row. */
  record Uses(Set<Name> names, List<Aggregate> aggregates) {
    Uses() {
      this(new LinkedHashSet<>(), new ArrayList<>());
    }
  }

  /** {@code escape} is empty, or one character. */
  record Like(Syntax operand, Syntax pattern, String escape, boolean ignoresCase)
      implements Syntax {}

  /** With a subject, each WHEN holds a value to compare it with; else a condition. */
  record Case(@Nullable Syntax subject, List<When> whens, Syntax otherwise) implements Syntax {}

  record When(Syntax test, Syntax result) {}
}
