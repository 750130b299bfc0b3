package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists or maps. A cell's elements are another node at consecutive numbers, from a random start.
 */
public final class Elements extends Node {
  private static final TextVector LETTERS =
      new TextVector(ScalarType.STRING, 1, TextProfile.of(Alphabet.LETTERS), 0);

  private final ListVector.Form form;
  private final Bounds sizes;
  private final RandomBits bits;
  private final Node present;

  /** The elements, and after them a map's keys. */
  private final List<Node> parts;

  /**
   * A cell that is not present gets no elements. {@code repeated} are the nodes that the parts
   * {@link Repeat}.
   */
  public Elements(
      ListVector.Form form,
      Bounds sizes,
      RandomBits bits,
      Node present,
      List<Node> parts,
      Collection<Node> repeated) {
    super(
        new ListVector(
            form,
            sizes,
            new int[1],
            () ->
                switch (form) {
                  case LIST -> null;
                  case MAP -> parts.get(1).shape();
                  case LETTERED_MAP -> LETTERS;
                },
            parts.get(0).shape()),
        Traits.NONE,
        Stream.concat(Stream.of(present), repeated.stream()).toList());
    this.form = form;
    this.sizes = sizes;
    this.bits = bits;
    this.present = present;
    this.parts = parts;
  }

  @Override
  public Node asKeys(Predicate<Dictionary> wanted) {
    List<Node> keys = parts.stream().map(part -> part.asKeys(wanted)).toList();
    return new Elements(form, sizes, bits, present, keys, inputs().subList(1, inputs().size()));
  }

  @Override
  Vector compile(Frame frame) {
    Frame elements = deal(frame, frame.vector(present).present());
    Vector mapKeys = form == ListVector.Form.MAP ? elements.vector(parts.get(1)) : null;
    Supplier<@Nullable Vector> keys =
        form == ListVector.Form.LETTERED_MAP ? letters(frame, elements) : () -> mapKeys;
    return new ListVector(form, sizes, elements.offsets(), keys, elements.vector(parts.get(0)));
  }

  @Override
  void requestKeys(Frame frame) {
    if (frame.sources().joinsAnyOf(new Footprint(parts))) {
      // Which cells are present can depend on values, which are not known yet.
      parts.forEach(deal(frame, Vector.allPresent(frame.capacity()))::requestKeys);
    }
  }

  @Override
  void addTo(Footprint footprint) {
    int most = Math.max(1, sizes.max());
    footprint.addStep((long) most * Integer.BYTES);
    footprint.add(new Footprint(parts), most);
  }

  private Frame deal(Frame frame, byte[] mask) {
    Frame elements = frame.elements(Math.max(1, sizes.max()));
    int[] offsets = elements.offsets();
    long[] rows = frame.numbers().unscaled();
    long[] numbers = elements.numbers().unscaled();

    frame.addStep(count -> {
      bits.deal(sizes, rows, mask, count, numbers, offsets);
      elements.setCount(offsets[count]);
    });
    return elements;
  }

  /** The keys of a lettered map, which are made only if a reader asks for them. */
  private static Supplier<@Nullable Vector> letters(Frame frame, Frame elements) {
    AtomicReference<@Nullable TextVector> asked = new AtomicReference<>();
    int[] offsets = elements.offsets();
    frame.addStep(count -> {
      TextVector keys = asked.get();
      for (int i = 0; keys != null && i < count; i++) {
        for (int at = offsets[i]; at < offsets[i + 1]; at++) {
          keys.bytes()[keys.start(at)] = (byte) Values.LetteredMap.key(at - offsets[i]);
          keys.lengths()[at] = 1;
        }
      }
    });
    return () ->
        asked.updateAndGet(keys -> keys != null ? keys : LETTERS.withCapacity(elements.capacity()));
  }
}
