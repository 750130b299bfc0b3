package dev.rowmill.internal.text;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes, for each cell, what several writers have for it, one after the other. */
public final class JoinedWriter extends CellWriter {
  private final CellWriter[] pieces;

  public JoinedWriter(Vector cells, List<CellWriter> pieces) {
    super(cells);
    // Each piece costs a call or a loop, so nested writers are laid flat and neighbouring constants
    // joined.
    List<CellWriter> flat = new ArrayList<>();
    for (CellWriter piece : pieces) {
      for (CellWriter part :
          piece instanceof JoinedWriter joined ? joined.pieces : new CellWriter[] {piece}) {
        if (part instanceof ConstantWriter next
            && !flat.isEmpty()
            && flat.get(flat.size() - 1) instanceof ConstantWriter last) {
          flat.set(flat.size() - 1, new ConstantWriter(cells, last.text() + next.text()));
        } else {
          flat.add(part);
        }
      }
    }
    this.pieces = flat.toArray(new CellWriter[0]);
  }

  /** A writer's text between two constants. */
  public static CellWriter between(String before, CellWriter inner, String after) {
    Vector cells = inner.cells();
    return new JoinedWriter(
        cells, List.of(new ConstantWriter(cells, before), inner, new ConstantWriter(cells, after)));
  }

  @Override
  public int maxBytes() {
    return Math.toIntExact(Stream.of(pieces).mapToLong(CellWriter::maxBytes).sum());
  }

  @Override
  public TextProfile profile() {
    TextProfile all =
        Stream.of(pieces).map(CellWriter::profile).reduce(TextProfile.NONE, TextProfile::or);
    return Stream.of(pieces).allMatch(piece -> piece.profile().alphabet().empty())
        ? all
        : all.neverEmpty();
  }

  @Override
  public void prepare(int count) {
    for (CellWriter piece : pieces) {
      piece.prepare(count);
    }
  }

  @Override
  public int write(int index, byte[] out, int at) {
    for (CellWriter piece : pieces) {
      at = piece.write(index, out, at);
    }
    return at;
  }

  @Override
  public void append(int count, byte[] out, int[] ends) {
    for (CellWriter piece : pieces) {
      piece.append(count, out, ends);
    }
  }
}
