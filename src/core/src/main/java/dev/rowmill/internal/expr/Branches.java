package dev.rowmill.internal.expr;

import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The forms that evaluate each of their operands only for the rows that reach it. */
final class Branches {
  private Branches() {}

  static ScalarVector cases(Expressions sql, Syntax.Case cases) {
    Operand subject = cases.subject() == null ? null : sql.value(cases.subject());
    List<IntPredicate> conditions = new ArrayList<>();
    List<Kernels> branches = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    Kernels rest = sql.kernels();
    for (Syntax.When when : cases.whens()) {
      Operand test = new Expressions(rest).value(when.test());
      IntPredicate holds =
          Choices.is(
              subject == null
                  ? test.or(rest, ScalarType.BOOLEAN)
                  : new Expressions(rest).compare(subject, test, order -> order == 0),
              true);
      conditions.add(holds);
      branches.add(rest.where(holds));
      results.add(new Expressions(branches.get(branches.size() - 1)).value(when.result()));
      rest = rest.where(holds.negate());
    }
    branches.add(rest);
    results.add(new Expressions(rest).value(cases.otherwise()));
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

  static ScalarVector coalesce(Kernels kernels, List<Syntax> arguments) {
    List<Kernels> branches = new ArrayList<>(List.of(kernels));
    List<Operand> operands = new ArrayList<>();
    for (Syntax argument : arguments) {
      Kernels rest = branches.get(operands.size());
      operands.add(new Expressions(rest).value(argument));
      byte[] present = operands.get(operands.size() - 1).or(rest, ScalarType.INT).present();
      branches.add(rest.where(i -> present[i] == 0));
    }
    return Choices.firstPresent(kernels, Operand.unify(operands, branches::get));
  }
}
