package dev.rowmill.cli;

import dev.rowmill.format.Format;
import dev.rowmill.internal.folder.InputGuard;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.input.Location;
import dev.rowmill.spec.Selection;
import dev.rowmill.spec.TextFile;
import java.io.IOException;
import java.util.List;

/**
 * What to write, once the arguments and the files that they name are read.
 *
 * @param selections of one spec
 * @param fromSpec whether a spec file describes them, and not colspecs
 * @param patterns the inputs as the user named them
 */
record Request(
    List<Selection> selections, Format format, boolean fromSpec, List<FilePattern> patterns) {
  void checkFormat() {
    selections.forEach(selection -> format.check(new TableGenerator(selection)));
  }

  long seed() {
    return selections.get(0).spec().seed();
  }

  /** Refuses an output that would replace, or lie inside, anything that the request names. */
  void guardInputsFrom(Location output) throws IOException {
    InputGuard.check(output, patterns, selections.get(0).spec().files());
  }

  /** The files that the rows are made from. */
  List<TextFile> files() {
    return TableGenerator.filesOf(selections);
  }
}
