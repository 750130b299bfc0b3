package dev.rowmill.internal.graph;

import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.spec.BadRequestException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Structs of other nodes. */
public final class Fields extends Node {
  private final Map<String, Node> fields;

  /** The fields are in their order. */
  public Fields(Map<String, Node> fields) {
    super(struct(fields, Node::shape, 0), Traits.NONE, List.copyOf(fields.values()));
    this.fields = fields;
  }

  /** The field that a path of names leads to in a struct, null wherever a struct on the way is. */
  public static Node fieldOf(Node struct, String path, boolean caseCounts) {
    for (String wanted : path.split("\\.", -1)) {
      Set<String> names =
          struct.shape() instanceof StructVector own ? own.fields().keySet() : Set.of();
      String name =
          names.stream()
              .filter(field ->
                  (caseCounts || names.contains(wanted))
                      ? field.equals(wanted)
                      : field.equalsIgnoreCase(wanted))
              .findFirst()
              .orElseThrow(() ->
                  new BadRequestException(
                      "there is no field "
                          + Literals.quote(wanted)
                          + Suggestions.among(wanted, names)));
      struct = Mask.of(new Field(struct, name), List.of(struct));
    }
    return struct;
  }

  @Override
  public Node asKeys(Predicate<Dictionary> wanted) {
    Map<String, Node> keys = new LinkedHashMap<>(fields);
    keys.replaceAll((name, field) -> field.asKeys(wanted));
    return new Fields(keys);
  }

  @Override
  Vector compile(Frame frame) {
    return struct(fields, frame::vector, frame.capacity());
  }

  /** JSON repeats the names in every cell. */
  @Override
  void addTo(Footprint footprint) {
    footprint.addStep(fields.keySet().stream().mapToLong(String::length).sum());
  }

  private static Vector struct(
      Map<String, Node> fields, Function<Node, Vector> vectorOf, int capacity) {
    Map<String, Vector> vectors = new LinkedHashMap<>();
    fields.forEach((name, field) -> vectors.put(name, vectorOf.apply(field)));
    return new StructVector(vectors, capacity);
  }
}
