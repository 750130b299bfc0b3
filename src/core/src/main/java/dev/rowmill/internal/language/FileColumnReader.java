package dev.rowmill.internal.language;

import dev.rowmill.internal.input.Decompression;
import dev.rowmill.internal.storage.Location;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the columns that can name a file. */
final class FileColumnReader {
  private final Function<String, Location> locate;

  FileColumnReader(Function<String, Location> locate) {
    this.locate = locate;
  }

  Optional<Values> file(SpecMap map) {
    ScalarType type = TypeReader.scalarType(map).orElse(ScalarType.STRING);
    String field = map.get("field", SpecValue::text).orElse(null);
    Optional<String> location = fileOfValues(map);
    boolean isEmptyNull =
        field != null
            && map.get(
                    "empty",
                    value ->
                        value.isNull()
                            ? "null"
                            : SpecKeys.choice(value, List.of("null"), "meaning of an empty field"))
                .isPresent();
    return new DistributionReader(map)
        .read(null, true, field != null)
        .map(how -> new Values.File(type, location.orElseThrow(), field, how, isEmptyNull));
  }

  Optional<Values> mappingFile(SpecMap map) {
    ScalarType type = TypeReader.scalarType(map).orElse(ScalarType.STRING);
    Optional<String> location = map.get("mapping", this::locate);
    Optional<Long> cardinality = map.require("cardinality", SpecValue::count);
    return new DistributionReader(map)
        .read(null, true, false)
        .flatMap(how ->
            map.build(() ->
                new Values.MappingFile(
                    type, location.orElseThrow(), cardinality.orElseThrow(), how)));
  }

  Optional<Values> lines(SpecMap map) {
    Optional<List<String>> locations =
        map.get("lines", list -> list.list().stream().map(this::locate).toList());
    String separator = map.get("separator", SpecValue::text).orElse("");
    boolean isCsv = map.flag("csv");
    boolean hasHeader = map.flag("header");
    return map.build(() -> new Values.Lines(locations.orElseThrow(), separator, isCsv, hasHeader));
  }

  /** The vocabulary can be named among the numbers of words, or beside them. */
  Optional<Values> prose(SpecMap column) {
    return column.get(
        "words",
        value -> {
          SpecMap map = value.isMap() ? new SpecMap(value, SpecKeys.WORDS) : column;
          Bounds count = value.isMap() ? DomainReader.bounds(map) : DomainReader.bounds(value);
          SpecMap vocabulary = map.has("file") ? map : column;
          String location = fileOfValues(vocabulary).orElse(null);
          String field =
              vocabulary.has("file") ? vocabulary.get("field", SpecValue::text).orElse(null) : null;
          if (value.isMap()) {
            map.checkAllUsed("words with no file");
          }
          return count == null || map.isBroken() ? null : new Values.Prose(count, location, field);
        });
  }

  private Optional<String> fileOfValues(SpecMap map) {
    return map.get(
        "file",
        path -> {
          if (!map.has("field")
              && Set.of("csv", "tsv").contains(Decompression.innerExtension(path.text()))) {
            throw new BadRequestException(
                "name the field of "
                    + path.text()
                    + " to take, as in field: name; a file with one value on each line and no header is named .txt");
          }
          return locate(path);
        });
  }

  private String locate(SpecValue path) {
    return locate.apply(path.text()).text();
  }
}
