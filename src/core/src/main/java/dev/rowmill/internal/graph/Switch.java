package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.RealVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For each cell, that of one of several lists, maps or structs of one build. */
public final class Switch extends Node {
  private final Function<List<ScalarVector>, ScalarVector> commonLeaf;

  private interface Copier {
    /** Cells are set in rising order, each once. */
    void copy(int from, int to);
  }

  /**
   * {@code choice} has the index of a branch, and {@code commonLeaf} gives the shape that holds
   * those of some leaves.
   */
  public Switch(
      Node choice, List<Node> branches, Function<List<ScalarVector>, ScalarVector> commonLeaf) {
    super(
        common(branches.stream().map(Node::shape).toList(), 0, commonLeaf),
        Traits.NONE,
        Stream.concat(Stream.of(choice), branches.stream()).toList());
    this.commonLeaf = commonLeaf;
  }

  @Override
  Vector compile(Frame frame) {
    long[] chosen = frame.longs(inputs().get(0));
    List<Vector> branches = inputs().stream().skip(1).map(frame::vector).toList();
    Vector out = common(branches, frame.capacity(), commonLeaf);
    Copier[] copiers = branches.stream().map(branch -> copier(branch, out)).toArray(Copier[]::new);
    frame.addStep(count -> {
      for (int i = 0; i < count; i++) {
        copiers[(int) chosen[i]].copy(i, i);
      }
    });
    return out;
  }

  private static Vector common(
      List<Vector> all, int capacity, Function<List<ScalarVector>, ScalarVector> commonLeaf) {
    if (all.stream().map(Switch::buildOf).distinct().count() > 1) {
      throw new BadRequestException(
          "the cases do not mix: "
              + all.stream().map(Switch::buildOf).distinct().collect(Collectors.joining(", and "))
              + "; make them alike, or add type: string for their texts");
    }
    Vector out;
    if (all.get(0) instanceof StructVector first) {
      Map<String, Vector> fields = new LinkedHashMap<>();
      for (String name : first.fields().keySet()) {
        fields.put(
            name,
            common(
                each(all, one -> ((StructVector) one).fields().get(name)), capacity, commonLeaf));
      }
      out = new StructVector(fields, capacity);
    } else if (all.get(0) instanceof ListVector first) {
      List<Bounds> sizes = all.stream().map(one -> ((ListVector) one).size()).toList();
      Bounds size =
          new Bounds(
              sizes.stream().mapToInt(Bounds::min).min().orElseThrow(),
              sizes.stream().mapToInt(Bounds::max).max().orElseThrow());
      int room = capacity * Math.max(1, size.max());
      Vector keys =
          first.keys() == null
              ? null
              : common(each(all, one -> ((ListVector) one).keys()), room, commonLeaf);
      out =
          new ListVector(
              keys == null ? ListVector.Form.LIST : ListVector.Form.MAP,
              size,
              new int[capacity + 1],
              () -> keys,
              common(each(all, one -> ((ListVector) one).elements()), room, commonLeaf));
    } else {
      out =
          commonLeaf
              .apply(all.stream().map(ScalarVector.class::cast).toList())
              .withCapacity(capacity);
    }
    return nullableIf(all.stream().anyMatch(Vector::isNullable), out);
  }

  private static List<Vector> each(List<Vector> all, Function<Vector, @Nullable Vector> part) {
    return all.stream().<Vector>map(one -> requireNonNull(part.apply(one))).toList();
  }

  private static String buildOf(Vector vector) {
    return vector instanceof StructVector struct
        ? "a struct of " + String.join(", ", struct.fields().keySet())
        : vector instanceof ListVector list
            ? (list.form() == ListVector.Form.LIST ? "an array" : "a map")
            : "a single value";
  }

  private static Copier copier(Vector source, Vector target) {
    Copier values = valueCopier(source, target);
    return (from, to) -> {
      target.present()[to] = source.present()[from];
      values.copy(from, to);
    };
  }

  private static Copier valueCopier(Vector source, Vector target) {
    if (target instanceof StructVector struct) {
      List<Copier> fields = new ArrayList<>();
      ((StructVector) source)
          .fields()
          .forEach((name, field) ->
              fields.add(copier(field, requireNonNull(struct.fields().get(name)))));
      return (from, to) -> fields.forEach(field -> field.copy(from, to));
    }
    if (target instanceof ListVector list) {
      ListVector own = (ListVector) source;
      Copier elements = copier(own.elements(), list.elements());
      Vector keys = own.keys();
      Copier ofKeys = keys == null ? (from, to) -> {} : copier(keys, requireNonNull(list.keys()));
      return (from, to) -> {
        int next = list.offsets()[to];
        for (int element = own.offsets()[from];
            element < own.offsets()[from + 1];
            element++, next++) {
          elements.copy(element, next);
          ofKeys.copy(element, next);
        }
        list.offsets()[to + 1] = next;
      };
    }
    ScalarVector scalars = (ScalarVector) source;
    return target instanceof RealVector reals
        ? (from, to) -> reals.values()[to] = scalars.real(from)
        : (from, to) -> ((ScalarVector) target).copy(to, scalars, from);
  }
}
