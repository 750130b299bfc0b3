package dev.rowmill.folder;

import dev.rowmill.format.Format;
import dev.rowmill.format.RangeEncoder;
import dev.rowmill.plan.Cut;
import dev.rowmill.plan.Version;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.Serializable;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that decides the names and bytes of a folder's files.
 *
 * @param generator the version of Rowmill
 */
public record Plan(String generator, Selection selection, Format format, Cut cut)
    implements Serializable {
  /** Plans the shards asked for, or a number that suits the size, in parts of about that size. */
  public static Plan of(
      Selection selection, Format format, @Nullable Long shards, long maxPartBytes) {
    format.check(selection.table());
    double bytesPerRow = RangeEncoder.estimateRowBytes(selection, format);
    return new Plan(
        Version.current(),
        selection,
        format,
        Cut.of(selection.rows().count(), bytesPerRow, shards, maxPartBytes));
  }

  RowRange rowsOf(int part) {
    return selection.rows().piece(part, cut.parts());
  }

  /** A digest: plans with one id give the same files. */
  String id() {
    return UUID.nameUUIDFromBytes(Json.write(this)).toString().replace("-", "");
  }

  /** The first thing that this plan has otherwise than the one asked for, in words. */
  String differenceFrom(Plan asked) {
    long seed = selection.spec().seed();
    if (!generator.equals(asked.generator)) {
      return "was made by Rowmill " + generator + ", not " + asked.generator;
    }
    if (seed != asked.selection.spec().seed()) {
      return "has seed " + seed + ", not " + asked.selection.spec().seed();
    }
    if (!selection.equals(asked.selection)) {
      boolean sameColumns = selection.table().columns().equals(asked.selection.table().columns());
      return sameColumns
          ? "has rows "
              + selection.rows().from()
              + ":"
              + selection.rows().to()
              + " of "
              + selection.table().rows()
          : "has other columns";
    }
    return format.equals(asked.format)
        ? "is cut into "
            + cut.shards()
            + " shards of "
            + cut.parts()
            + " parts in all, not "
            + asked.cut.shards()
            + " of "
            + asked.cut.parts()
        : "has another format or separator";
  }
}
