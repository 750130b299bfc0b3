package dev.rowmill.internal.input;

import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The indexes of the files that a spec names. Each file is read once, and its index travels to the
 * workers.
 */
public final class InputFiles implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<Object, IndexedValues> values = new ConcurrentHashMap<>();
  private final Map<Values.Lines, IndexedLines> lines = new ConcurrentHashMap<>();
  private final Map<IndexedValues, Boolean> distinct = new ConcurrentHashMap<>();

  public IndexedValues of(Values.MappingFile file) {
    return values.computeIfAbsent(
        List.of(file.location(), file.type(), file.cardinality()),
        unused ->
            ValueFiles.mapping(Location.parse(file.location()), file.type(), file.cardinality()));
  }

  public IndexedValues of(Values.File file) {
    return values.computeIfAbsent(
        Arrays.asList(file.location(), file.type(), file.field()),
        unused -> ValueFiles.values(Location.parse(file.location()), file.type(), file.field()));
  }

  /** Which values of a file are not null, if any is. */
  public Optional<IndexedValues> filled(Values.File file) {
    IndexedValues field = of(file);
    return field.hasEmpty() && (file.isEmptyNull() || !file.type().kind().hasLength())
        ? Optional.of(values.computeIfAbsent(List.of(field), unused -> ValueFiles.filled(field)))
        : Optional.empty();
  }

  public IndexedLines of(Values.Lines source) {
    return lines.computeIfAbsent(source, InputRows::read);
  }

  public IndexedValues weights(Values.File file, String field) {
    IndexedValues weights =
        of(new Values.File(ScalarType.DOUBLE, file.location(), field, file.distribution()));
    return values.computeIfAbsent(weights, unused -> ValueFiles.checkWeights(weights));
  }

  /** Whether no value stands twice. If that is required, a repeat is refused with its line. */
  public boolean hasNoRepeats(IndexedValues file, boolean isRequired) {
    Boolean known = distinct.get(file);
    if (known == null || (isRequired && !known)) {
      try {
        ValueFiles.checkNoRepeats(file);
        known = true;
      } catch (BadRequestException repeat) {
        if (isRequired) {
          throw repeat;
        }
        known = false;
      }
      distinct.put(file, known);
    }
    return known;
  }
}
