package dev.rowmill.parse;

import dev.rowmill.internal.input.FilePattern;
import dev.rowmill.internal.language.ColspecReader;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.List;

/** Reads the column descriptions of Apache Pig's DataGenerator, such as {@code s:20:1000:z:7}. */
public final class Colspecs {
  /** The name of the one table that colspecs describe. */
  public static final String TABLE = "data";

  private Colspecs() {}

  /** A spec of one table, {@link #TABLE}, whose columns are named c1, c2 and so on. */
  public static Spec parse(long seed, long rows, List<String> colspecs) {
    return Spec.of(
        seed,
        new Table(
            TABLE,
            rows,
            ColspecReader.columns(colspecs, 1, Location::parse, Colspecs::checkExists)));
  }

  /** The column that one colspec describes. */
  public static Column column(String name, String colspec) {
    return ColspecReader.column(name, colspec, Location::parse, Colspecs::checkExists);
  }

  /** A mapping file is read only once a transform is applied. */
  private static void checkExists(Values.MappingFile file) {
    new FilePattern(new Location(file.location())).single();
  }
}
