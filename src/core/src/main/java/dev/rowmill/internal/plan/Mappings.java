package dev.rowmill.internal.plan;

import dev.rowmill.internal.mapping.MappingTable;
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
}
