package dev.rowmill.spec;

import java.io.Serializable;

/**
 * A column of a table.
 *
 * @param nullRate the chance that a cell is null, from 0 to 1, whatever its value and its
 *     neighbours
 */
public record Column(String name, Values values, double nullRate) implements Serializable {
  public Column {
    if (!(nullRate >= 0 && nullRate <= 1)) {
      throw new BadRequestException(
          "the null rate of '" + name + "' must be from 0 to 1, but is " + nullRate);
    }
  }
}
