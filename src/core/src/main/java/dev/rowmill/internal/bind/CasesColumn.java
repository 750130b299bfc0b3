package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.expr.Cases;
import dev.rowmill.internal.graph.Formatted;
import dev.rowmill.internal.graph.Mask;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a column that takes, for each row, the first of its cases that applies. */
final class CasesColumn {
  /** Shares that are meant to add up to 1 may miss it by their rounding. */
  private static final double ROUNDING = 1e-9;

  private CasesColumn() {}

  static Node bind(ColumnBinder owner, Values.Cases cases, Calls calls) {
    List<Node> masks = new ArrayList<>();
    List<Optional<Node>> values = new ArrayList<>();
    List<Calls> branches = new ArrayList<>();
    Calls rest = calls;
    double shares = 0;
    int firstShare = 0;
    boolean isComplete = false;
    for (Values.Cases.Case one : cases.cases()) {
      String name = Values.Cases.nameOf(values.size());
      if (isComplete) {
        throw new BadRequestException(
            "no row is left for case "
                + (values.size() + 1)
                + "; else comes last, and shares add up to 100% at most");
      }
      if (Stream.ofNullable(one.then())
          .flatMap(Column::withNested)
          .anyMatch(column -> column.format() != null)) {
        throw new BadRequestException(
            "format and zone belong beside cases, and not in one; for texts in several formats, give each case an expr with strftime");
      }
      String when = one.when();
      Double share = one.share();
      // Shares that stand together are stretches of one draw.
      shares = share == null ? 0 : shares + share;
      firstShare = share == null ? values.size() + 1 : firstShare;
      if (shares > 1 + ROUNDING) {
        throw new BadRequestException(
            "shares that stand together add up to "
                + Quantities.percent(shares)
                + ", which is over 100%");
      }
      isComplete = when == null && (share == null || shares > 1 - ROUNDING);
      Calls reaching = rest;
      Calls branch = rest;
      if (!isComplete) {
        Node holds =
            when != null
                ? Checks.under(
                    "when of " + name,
                    () -> Cases.whereTrue(reaching, owner.expression(when, reaching, name)))
                : Mask.drawn(1 - shares, owner.bits.fork("shares" + firstShare), List.of()).get(0);
        masks.add(holds);
        branch = rest.where(holds);
        rest = rest.where(Cases.whereNot(rest, holds));
      }
      Scope scope = owner.scope.branch(owner.column, branch.live());
      branches.add(branch);
      values.add(Optional.ofNullable(one.then()).map(then -> owner.use(scope.column(then)).node()));
    }
    if (!isComplete) {
      branches.add(rest);
      values.add(Optional.empty());
    }
    Node first = Cases.first(calls, masks, values, branches, cases.type());
    // Only a reference can bring a format here, and it must still match its parent.
    return Formatted.of(
        first,
        values.stream()
            .flatMap(Optional::stream)
            .map(Node::shape)
            .flatMap(shape ->
                shape instanceof NumberVector times
                        && first.shape() instanceof NumberVector own
                        && own.type().kind() == times.type().kind()
                    ? Stream.ofNullable(times.format())
                    : Stream.empty())
            .findFirst()
            .orElse(null));
  }
}
