package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.distribution.GrowingSampler;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Frame;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Spec;
import java.util.List;
import java.util.Optional;

/**
 * The keys of a reference to a table with a rate, among the rows that exist at the row's own time.
 */
record GrowingKeys(Scope scope, KeySpace.Parent parent) {

  /** Empty unless the parent has a rate. */
  static Optional<GrowingKeys> of(Scope scope, KeySpace space) {
    KeySpace.Parent parent = space.parent();
    Spec spec = scope.binder.spec;
    if (parent == null || Timeline.of(spec, parent.table().name()).isEmpty()) {
      return Optional.empty();
    }
    GrowingKeys growing = new GrowingKeys(scope, parent);
    if (Timeline.of(spec, scope.table.name()).isEmpty()) {
      throw growing.refusal("give " + scope.table.name() + " a rate too");
    }
    return Optional.of(growing);
  }

  BadRequestException refusal(String instead) {
    return new BadRequestException(
        parent.table().name()
            + " has a rate, so a reference picks among its rows so far; "
            + instead);
  }

  Node keys(Distribution how, RandomBits bits) {
    if (!(how instanceof Distribution.Drawn drawn)
        || !GrowingSampler.takes(drawn)
        || parent.reference().unused() > 0) {
      throw refusal("it can be uniform, zipf or hotspot, with nulls and orphans but no other key");
    }
    if (newTimeline().rowsBefore(1) == 0) {
      throw refusal("there is none at the start, so give its rows per parent a min of 1");
    }
    Node limits = scope.from(scope.tableScope(), rowsSoFar());
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(limits),
        (frame, out) -> {
          GrowingSampler sampler = sampler(frame, drawn, bits);
          long[] rows = frame.numbers().unscaled();
          long[] most = frame.longs(limits);
          return count -> sampler.sample(rows, most, ((NumberVector) out).unscaled(), count);
        });
  }

  static GrowingSampler sampler(Frame frame, Distribution.Drawn drawn, RandomBits bits) {
    return new GrowingSampler(
        drawn,
        keys ->
            Samplers.shared(
                frame, List.of(drawn, keys), unused -> KeySampler.of(drawn, keys, null)),
        bits,
        frame.capacity());
  }

  private Node rowsSoFar() {
    Node times = scope.tableScope().eventTimes().earliest();
    boolean isOwnTable = parent.table().name().equals(scope.table.name());
    return new Call(
        RowNumber.NODE.shape(),
        Traits.NONE,
        List.of(times),
        (frame, out) -> {
          Timeline timeline = newTimeline();
          long[] rows = frame.numbers().unscaled();
          long[] at = frame.longs(times);
          long[] existing = ((NumberVector) out).unscaled();
          return count -> {
            for (int i = 0; i < count; i++) {
              existing[i] =
                  Math.min(
                      timeline.rowsBefore(at[i] + 1), isOwnTable ? rows[i] + 1 : Long.MAX_VALUE);
            }
          };
        });
  }

  private Timeline newTimeline() {
    return Timeline.of(scope.binder.spec, parent.table().name()).orElseThrow();
  }
}
