package dev.rowmill.spec;

import dev.rowmill.internal.literal.Checks;
import java.io.Serializable;
import java.util.List;

/**
 * What happens to a table in each batch after its base. It alters no value of the base.
 *
 * @param insert the new rows, as a share of the base's
 * @param update the share of the rows alive that draw some columns again
 * @param delete the share of the rows alive that go, with their children
 * @param columns those that an update draws again; if none is named, all that can be, but for
 *     references
 */
public record Changes(double insert, double update, double delete, List<String> columns)
    implements Serializable {
  public static final Changes NONE = new Changes(0, 0, 0, List.of());

  /** Shares that are meant to add up to 1 may miss it by their rounding. */
  private static final double ROUNDING = 1e-9;

  public Changes {
    Checks.share("the share of inserts", insert);
    Checks.share("the share of updates", update);
    Checks.share("the share of deletes", delete);
    if (update + delete > 1 + ROUNDING) {
      throw new BadRequestException(
          "a row changes at most once in a batch, so update and delete can together take all rows at most");
    }
    columns = List.copyOf(columns);
    Checks.distinct("entry of columns", columns);
    if (update == 0 && !columns.isEmpty()) {
      throw new BadRequestException(
          "columns are those that an update draws again; add a share, as in update: 5%");
    }
  }

  public boolean isNone() {
    return equals(NONE);
  }
}
