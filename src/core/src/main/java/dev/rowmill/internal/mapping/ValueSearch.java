package dev.rowmill.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Wording;
import dev.rowmill.internal.entry.EntrySink;
import dev.rowmill.internal.input.ValueFiles;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Literals;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks through the strings that a user gave or chose, to refuse one by name. */
public final class ValueSearch {
  private ValueSearch() {}

  /**
   * Refuses the first value in which {@code fault} finds one; that returns it in words, or else
   * null.
   */
  public static void check(Wording.Source source, Function<String, @Nullable String> fault) {
    Consumer<String> check =
        value -> {
          String found = fault.apply(value);
          if (found != null) {
            throw new BadRequestException("the value " + Literals.quote(value) + " " + found);
          }
        };
    EntrySink sink =
        (key, bytes, from, length) -> check.accept(new String(bytes, from, length, UTF_8));
    if (source.domain() instanceof Domain.Loaded loaded) {
      ValueFiles.forEach(loaded, sink);
    } else if (source.domain() instanceof Domain.Listed listed) {
      listed.values().forEach(check);
    } else {
      MappingTable table = MappingTable.of("", source.domain(), source.bits());
      for (int run = 0; run < table.runs(); run++) {
        try {
          table.read(run, key -> true, sink);
        } catch (IOException e) {
          throw new AssertionError("no file is read", e);
        }
      }
    }
  }
}
