package dev.rowmill.internal.plan;

import dev.rowmill.internal.literal.Quantities;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.spec.BadRequestException;
import java.io.Serializable;
import java.util.List;

/**
 * The tables that are held in memory, and those that are joined. The values of all others are
 * computed.
 */
public record Mappings(List<MappingTable> held, List<MappingTable> joined) implements Serializable {

  public static double bytesOf(List<MappingTable> tables) {
    return tables.stream().mapToDouble(MappingTable::bytes).sum();
  }

  /** Refuses any join, for one who cannot make it. */
  public void refuseJoins(String who, String advice) {
    if (!joined.isEmpty()) {
      throw new BadRequestException(
          who
              + " must hold "
              + joined.get(0).name()
              + " ("
              + Quantities.formatBytes(joined.get(0).bytes())
              + ") in memory, and --mapping-memory has no room for it"
              + advice);
    }
  }
}
