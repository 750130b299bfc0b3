package dev.rowmill.internal.job;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Values;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to write, how and where.
 *
 * @param tables of one spec
 * @param patterns the inputs as the user named them, beside those that the spec holds
 */
public record Job(
    List<TableSlice> tables, FormatSettings format, Sink sink, List<FilePattern> patterns)
    implements Serializable {
  public Job {
    tables.forEach(TableSlice::table);
  }

  public Spec spec() {
    return tables.get(0).spec().spec();
  }

  /** Refuses a table that goes on for ever. {@code what} could not hold it. */
  public void refuseEndless(String what) {
    tables.forEach(table -> table.refuseEndless(what));
  }

  public void checkFormat() {
    tables.forEach(format::check);
  }

  /**
   * Refuses an output file or folder that is, holds or lies inside an input, whether or not the job
   * reads that.
   */
  public void guardInputsFrom(Location output) throws IOException {
    Stream<String> named =
        spec().tables().stream()
            .flatMap(table -> table.columns().stream())
            .flatMap(Column::withNested)
            .flatMap(Job::locationsOf)
            .distinct();
    for (FilePattern pattern :
        Stream.concat(patterns.stream(), named.map(Location::parse).map(FilePattern::new))
            .toList()) {
      boolean isCovered = pattern.covers(output);
      if (isCovered || pattern.location().isWithin(output)) {
        String how =
            !isCovered
                ? " holds"
                : patterns.contains(pattern) ? " is, or would lie inside," : " is";
        throw new BadRequestException(
            "the output "
                + output
                + how
                + " the input "
                + pattern.location()
                + "; write somewhere else");
      }
    }
  }

  private static Stream<String> locationsOf(Column column) {
    return column.values() instanceof Values.Lines lines
        ? lines.locations().stream()
        : Stream.ofNullable(
            column.values() instanceof Values.File file
                ? file.location()
                : column.values() instanceof Values.MappingFile file ? file.location() : null);
  }
}
