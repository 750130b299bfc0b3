package dev.rowmill.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.input.IndexedLines;
import dev.rowmill.internal.input.LineReader;
import dev.rowmill.spec.ScalarType;
import java.util.List;

/**
 * The line of some files that has the row's number. Its shape claims no character, so that no
 * format quotes it.
 */
public final class InputLine extends Node {
  private final IndexedLines lines;

  public InputLine(IndexedLines lines) {
    super(
        new TextVector(ScalarType.STRING, lines.maxBytes(), TextProfile.NONE, 0),
        Traits.NONE,
        List.of());
    this.lines = lines;
  }

  public IndexedLines lines() {
    return lines;
  }

  @Override
  Vector compile(Frame frame) {
    LineReader reader = requireNonNull(frame.sources().readers().get(lines));
    reader.addUser();
    TextVector out = (TextVector) frame.newVector(this);
    frame.addStep(count -> reader.fill(frame.numbers().unscaled(), count, out));
    return out;
  }
}
