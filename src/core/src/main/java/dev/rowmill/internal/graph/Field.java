package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.Vector;
import java.util.List;

/** One field of a struct, with its own nulls alone. */
final class Field extends Node {
  private final String name;

  Field(Node struct, String name) {
    super(of(struct.shape(), name), Traits.NONE, List.of(struct));
    this.name = name;
  }

  @Override
  Vector compile(Frame frame) {
    return of(frame.vector(inputs().get(0)), name);
  }

  private static Vector of(Vector struct, String name) {
    return requireNonNull(((StructVector) struct).fields().get(name));
  }
}
