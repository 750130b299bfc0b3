package dev.rowmill.internal.ddl;

import dev.rowmill.internal.draft.DraftColumn;
import dev.rowmill.internal.language.SqlTypes;
import dev.rowmill.spec.Kind;
import dev.rowmill.spec.ScalarType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each type of a schema allows. */
record ColumnTypes(Schema schema) {
  private static final Pattern ARRAY = SqlSource.pattern("^(.*?) ?(?:(?:\\[~*+\\] ?)++|\\bARRAY)$");
  private static final Pattern NESTED = SqlSource.pattern("^(ARRAY|MAP|STRUCT) ?(<~*+>)");
  private static final Pattern FIELD =
      SqlSource.pattern("^(" + SqlSource.NAME + ") ?:? ?(.*?)(?: (?:NOT NULL|COMMENT)\\b.*)?$");
  private static final Pattern LABELS =
      SqlSource.pattern("^(?:ENUM|SET) ?(" + SqlSource.BRACKETS + ")");
  private static final Pattern UNSIGNED =
      SqlSource.pattern("\\b(UNSIGNED|SIGNED|ZEROFILL)\\b|(?<=\\s)BINARY$");
  private static final Pattern SIZE = Pattern.compile("\\((\\d{1,4})\\)");
  private static final int MAX_DEPTH = 16;

  private static final String OCTET = "[1-9][0-9]";
  private static final String DAY = "-0[1-9]-1[0-9]";

  /** Types that Rowmill lacks, as the texts that a database reads them from. */
  private static final Map<String, String> TEXTS =
      Map.ofEntries(
          Map.entry("inet", "10(\\." + OCTET + "){3}"),
          Map.entry("cidr", "10(\\." + OCTET + "){2}\\.0/24"),
          Map.entry("macaddr", "02(:[0-9a-f]{2}){5}"),
          Map.entry("macaddr8", "02(:[0-9a-f]{2}){7}"),
          Map.entry("interval", "[1-9][0-9] days"),
          Map.entry("timetz", "1[0-9]:[0-5][0-9]:00\\+00"),
          Map.entry("time with time zone", "1[0-9]:[0-5][0-9]:00\\+00"),
          Map.entry("tsvector", "[a-z]{5} [a-z]{7}"),
          Map.entry("xml", "<note>[a-z]{8}</note>"),
          Map.entry("point", "\\(" + OCTET + "," + OCTET + "\\)"),
          Map.entry("ltree", "top\\.[a-z]{8}"),
          Map.entry("hstore", "key=>[a-z]{8}"),
          Map.entry("int4range", "\\[[1-9],1[0-9]\\)"),
          Map.entry("int8range", "\\[[1-9],1[0-9]\\)"),
          Map.entry("numrange", "\\[[1-9],1[0-9]\\)"),
          Map.entry("daterange", "\\[2023" + DAY + ",2024" + DAY + "\\)"),
          Map.entry("tsrange", "\\[2023" + DAY + ",2024" + DAY + "\\)"),
          Map.entry("tstzrange", "\\[2023" + DAY + ",2024" + DAY + "\\)"));

  /** The checks of the domains of an array's elements. */
  List<String> checksInside(String type) {
    String outer =
        domainsOf(type).stream().map(Schema.Domain::type).reduce(type, (first, last) -> last);
    return SqlSource.of(outer).find(ARRAY).stream()
        .flatMap(array -> domainsOf(array.get(1).text()).stream())
        .flatMap(domain -> domain.checks().stream())
        .toList();
  }

  /** The domains that a type is declared by, the outermost first. */
  List<Schema.Domain> domainsOf(String type) {
    List<Schema.Domain> domains = new ArrayList<>();
    for (Schema.Domain next = domainOf(type);
        next != null && domains.size() < MAX_DEPTH;
        next = domainOf(next.type())) {
      domains.add(next);
    }
    return domains;
  }

  /**
   * Nothing for a type that is not known. The name suggests the values inside an array, map or
   * struct.
   */
  Optional<Allowed> of(String name, String type) {
    return of(name, type, 0);
  }

  private Optional<Allowed> of(String name, String declared, int depth) {
    List<Schema.Domain> domains = domainsOf(declared);
    SqlSource type =
        SqlSource.of(domains.isEmpty() ? declared : domains.get(domains.size() - 1).type());
    Optional<List<SqlSource>> nested = type.find(NESTED);
    Optional<List<SqlSource>> array = type.find(ARRAY);
    if (depth > MAX_DEPTH) {
      return Optional.empty();
    }
    if (nested.isPresent() || array.isPresent()) {
      return (nested.isPresent()
              ? nested(
                  name,
                  nested.get().get(1).text().toLowerCase(Locale.ROOT),
                  nested.get().get(2).inside(),
                  depth)
              : nested(name, "array", List.of(array.get().get(1)), depth))
          .map(ColumnTypes::ready);
    }
    Optional<List<SqlSource>> labels = type.find(LABELS);
    if (labels.isPresent()) {
      Allowed allowed = new Allowed(ScalarType.STRING);
      allowed.keepOnly(
          labels.get().get(1).inside().stream()
              .flatMap(
                  label -> SqlParser.condition(label.text()).flatMap(SqlValues::literal).stream())
              .toList());
      return Optional.of(allowed).filter(known -> !known.isEmpty());
    }
    String bare =
        type.without(UNSIGNED)
            .text()
            .replaceFirst("^(?:\\w+\\.)?\"?(\\w+)\"?", "$1")
            .toLowerCase(Locale.ROOT);
    return SqlTypes.parse(bare)
        .map(known -> ofKnown(known, type.text().toLowerCase(Locale.ROOT).contains("unsigned")))
        .or(() -> ofOther(bare));
  }

  private Optional<DraftColumn> nested(String name, String form, List<SqlSource> parts, int depth) {
    DraftColumn inner = DraftColumn.of();
    DraftColumn whole = DraftColumn.of("type", form);
    for (int i = 0; i < parts.size(); i++) {
      List<SqlSource> field =
          form.equals("struct") ? parts.get(i).find(FIELD).orElse(List.of()) : List.of();
      String own = field.isEmpty() ? name : schema.columnOf(field.get(1).text());
      Allowed allowed =
          of(own, (field.isEmpty() ? parts.get(i) : field.get(2)).text(), depth + 1).orElse(null);
      if (allowed == null) {
        return Optional.empty();
      }
      boolean isKey = form.equals("map") && i == 0;
      // PostgreSQL's array of JSON holds texts, where Rowmill would make one JSON array of objects.
      DraftColumn values =
          isKey
              ? ValueGuesses.plain(allowed)
              : schema.dialect == Dialect.POSTGRES && allowed.nested != null
                  ? DraftColumn.of("regex", "\\{\"value\": [1-9][0-9]{2}\\}")
                  : ValueGuesses.inside(own, allowed);
      (field.isEmpty() ? whole : inner)
          .with(field.isEmpty() ? (isKey ? "keys" : "of") : own, values);
      whole.withIf(isKey && allowed.type.kind() == Kind.BOOLEAN, "size", 1);
    }
    return Optional.of(whole.withIf(form.equals("struct"), "fields", inner));
  }

  private Allowed ofKnown(SqlTypes.SqlType known, boolean isUnsigned) {
    if (known.word().equals("json") || known.word().equals("array")) {
      return ready(DraftColumn.of("type", "json").guessed("give it fields"));
    }
    boolean isPostgres = schema.dialect == Dialect.POSTGRES;
    Kind kind =
        known.name().equals("timestamp") && isPostgres
            ? Kind.DATETIME
            : known.name().equals("float") && isPostgres
                ? Kind.DOUBLE
                : Kind.valueOf(known.word().toUpperCase(Locale.ROOT));
    int precision =
        known.size() == 0
            ? ScalarType.LONG_DIGITS
            : Math.min(ScalarType.MAX_PRECISION, known.size());
    int scale = known.size() == 0 && isPostgres ? 2 : Math.min(precision, known.scale());
    Allowed allowed =
        new Allowed(
            kind == Kind.DECIMAL
                ? ScalarType.decimal(known.size() == 0 && !isPostgres ? 10 : precision, scale)
                : ScalarType.of(kind));
    known
        .greatest()
        .ifPresent(greatest -> {
          allowed.min = BigDecimal.valueOf(-greatest - 1L);
          allowed.max = BigDecimal.valueOf(isUnsigned ? 2L * greatest + 1 : greatest);
        });
    if (isUnsigned) {
      allowed.min = BigDecimal.ZERO;
    }
    if (known.name().equals("tinyint") && known.size() == 1) {
      allowed.keepOnly(List.of("0", "1"));
    }
    if (kind.hasLength() && (known.size() > 0 || known.isPadded())) {
      allowed.maxLength = Math.max(1, known.size());
      allowed.minLength = known.isPadded() && known.size() <= 40 ? allowed.maxLength : 0;
    }
    return allowed;
  }

  private static Optional<Allowed> ofOther(String type) {
    String name =
        SIZE.matcher(type)
            .replaceAll("")
            .replaceAll("\\s+", " ")
            .strip()
            .replaceFirst("^interval .*", "interval");
    Allowed allowed =
        new Allowed(
            name.equals("money")
                ? ScalarType.decimal(12, 2)
                : name.matches("year|oid") ? ScalarType.INT : ScalarType.STRING);
    if (name.equals("year")) {
      allowed.atLeast(BigDecimal.valueOf(1970), false);
      allowed.atMost(BigDecimal.valueOf(2024), false);
    }
    allowed.regex =
        name.matches("bit|bit varying|varbit")
            ? "[01]{"
                + SIZE.matcher(type).results().map(size -> size.group(1)).findFirst().orElse("1")
                + "}"
            : TEXTS.get(name);
    return allowed.regex != null || allowed.isRange() ? Optional.of(allowed) : Optional.empty();
  }

  private static Allowed ready(DraftColumn keys) {
    Allowed allowed = new Allowed(ScalarType.STRING);
    allowed.nested = keys;
    return allowed;
  }

  private Schema.@Nullable Domain domainOf(String type) {
    return type.matches(SqlSource.NAME)
        ? schema.domains.get(schema.nameIn(schema.domains, type))
        : null;
  }
}
