package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.WhenClause;

/** The forms that evaluate each of their operands only for the rows that reach it. */
final class Branches {
  private Branches() {}

  static ScalarVector cases(Expressions sql, CaseExpression cases) {
    Operand subject =
        cases.getSwitchExpression() == null ? null : sql.inner(cases.getSwitchExpression());
    List<IntPredicate> conditions = new ArrayList<>();
    List<Kernels> branches = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    Kernels rest = sql.kernels();
    for (WhenClause when : cases.getWhenClauses()) {
      Operand test = sql.inner(when.getWhenExpression(), rest);
      IntPredicate holds =
          Choices.is(
              subject == null
                  ? test.or(rest, ScalarType.BOOLEAN)
                  : sql.in(rest).compare(subject, test, order -> order == 0),
              true);
      conditions.add(holds);
      branches.add(rest.where(holds));
      results.add(sql.inner(when.getThenExpression(), branches.get(branches.size() - 1)));
      rest = rest.where(holds.negate());
    }
    branches.add(rest);
    results.add(
        cases.getElseExpression() == null
            ? Operand.NULL
            : sql.inner(cases.getElseExpression(), rest));
    List<ScalarVector> values = Operand.unify(results, branches::get);
    return Choices.choose(
        sql.kernels(),
        values,
        values.stream().anyMatch(Vector::isNullable),
        i -> {
          int chosen = 0;
          while (chosen < conditions.size() && !conditions.get(chosen).test(i)) {
            chosen++;
          }
          return chosen;
        });
  }

  static ScalarVector coalesce(Expressions sql, List<Expression> arguments) {
    List<Kernels> branches = new ArrayList<>(List.of(sql.kernels()));
    List<Operand> operands = new ArrayList<>();
    for (Expression argument : arguments) {
      Kernels rest = branches.get(operands.size());
      operands.add(sql.inner(argument, rest));
      byte[] present = operands.get(operands.size() - 1).or(rest, ScalarType.INT).present();
      branches.add(rest.where(i -> present[i] == 0));
    }
    return Choices.firstPresent(sql.kernels(), Operand.unify(operands, branches::get));
  }
}
