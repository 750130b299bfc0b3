package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.random.RandomBits;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's values, null wherever any of some others is. */
public final class Mask extends Node {
  private Mask(Node values, List<Node> masks) {
    super(
        nullableIf(true, values.shape()),
        values.traits(),
        Stream.concat(Stream.of(values), masks.stream()).toList());
  }

  /** The values keep their own nulls. */
  public static Node of(Node values, List<Node> masks) {
    List<Node> nullable =
        Stream.concat(masks.stream(), Stream.of(values))
            .filter(Node::isNullable)
            .distinct()
            .toList();
    return nullable.stream().allMatch(values::equals) ? values : new Mask(values, nullable);
  }

  /**
   * A mask that is present where a node of small numbers has one whose bit is set in {@code
   * wanted}.
   */
  public static Node where(Node numbers, long wanted) {
    return Call.nulls(
        List.of(numbers),
        (frame, out) -> {
          long[] values = frame.longs(numbers);
          byte[] mask = out.present();
          return count -> {
            for (int i = 0; i < count; i++) {
              mask[i] = (byte) -((wanted >>> values[i]) & 1);
            }
          };
        });
  }

  /**
   * A mask that is null at a rate, but nowhere that {@code exempt} is present; none at a rate of 0.
   */
  public static List<Node> drawn(double rate, RandomBits bits, List<Node> exempt) {
    long absentBelow = (long) (rate * 0x1p62);
    Call.Kernel kernel =
        (frame, out) -> {
          long[] numbers = frame.numbers().unscaled();
          byte[] mask = out.present();
          byte[][] others = frame.masks(exempt);
          return count -> {
            for (int i = 0; i < count; i++) {
              mask[i] = (byte) ~(((bits.at(numbers[i]) >>> 2) - absentBelow) >> 63);
            }
            for (byte[] other : others) {
              for (int i = 0; i < count; i++) {
                mask[i] |= other[i];
              }
            }
          };
        };
    return rate == 0 ? List.of() : List.of(Call.nulls(exempt, kernel));
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return inputs().get(0).dictionary();
  }

  @Override
  public Node asKeys(Predicate<Dictionary> wanted) {
    Node values = inputs().get(0);
    Node keys = values.asKeys(wanted);
    return keys.equals(values)
        ? this
        : of(keys, inputs().stream().filter(mask -> !mask.equals(values)).toList());
  }

  @Override
  Vector compile(Frame frame) {
    Vector values = frame.vector(inputs().get(0));
    byte[][] masks =
        Stream.of(frame.masks(inputs().subList(1, inputs().size())))
            .distinct()
            .toArray(byte[][]::new);
    if (masks.length == 1) {
      return values.withNulls(masks[0]);
    }
    byte[] all = new byte[frame.capacity()];
    frame.addStep(count -> {
      System.arraycopy(masks[0], 0, all, 0, count);
      for (int next = 1; next < masks.length; next++) {
        byte[] other = masks[next];
        for (int i = 0; i < count; i++) {
          all[i] &= other[i];
        }
      }
    });
    return values.withNulls(all);
  }

  @Override
  void addTo(Footprint footprint) {
    footprint.addStep(0);
  }
}
