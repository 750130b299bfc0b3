package dev.rowmill.internal.expr;

import dev.rowmill.internal.graph.Node;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** The forms that evaluate each of their operands only for the rows that reach it. */
final class Branches {
  private Branches() {}

  static Node cases(Expressions sql, Syntax.Case cases) {
    Operand subject = cases.subject() == null ? null : sql.value(cases.subject());
    List<Node> taken = new ArrayList<>();
    List<Calls> branches = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    Calls rest = sql.calls();
    for (Syntax.When when : cases.whens()) {
      Operand test = sql.in(rest).value(when.test());
      Node condition =
          subject == null
              ? test.or(rest, ScalarType.BOOLEAN)
              : sql.in(rest).compare(subject, "=", test);
      Node holds = Conditions.whereIs(rest, condition, true);
      taken.add(holds);
      branches.add(rest.where(holds));
      results.add(sql.in(rest.where(holds)).value(when.result()));
      rest = rest.where(Conditions.whereNull(rest, holds));
    }
    branches.add(rest);
    results.add(sql.in(rest).value(cases.otherwise()));
    List<Node> values = Operand.unify(results, branches::get);
    return Choices.select(sql.calls(), taken, values, values.stream().anyMatch(Node::isNullable));
  }

  static Node coalesce(Expressions sql, List<Syntax> arguments) {
    List<Calls> branches = new ArrayList<>(List.of(sql.calls()));
    List<Operand> operands = new ArrayList<>();
    for (Syntax argument : arguments) {
      Calls rest = branches.get(operands.size());
      Operand operand = sql.in(rest).value(argument);
      operands.add(operand);
      branches.add(rest.where(Conditions.whereNull(rest, operand.or(rest, ScalarType.INT))));
    }
    List<Node> values = Operand.unify(operands, branches::get);
    return Choices.select(
        sql.calls(),
        values.subList(0, values.size() - 1),
        values,
        values.stream().allMatch(Node::isNullable));
  }
}
