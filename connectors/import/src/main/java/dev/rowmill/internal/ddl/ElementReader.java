package dev.rowmill.internal.ddl;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.statement.create.table.ColumnDefinition;
import net.sf.jsqlparser.statement.create.table.ForeignKeyIndex;
import org.jspecify.annotations.Nullable;

/** Adds a column or a constraint to a table. */
record ElementReader(Schema schema, SchemaTable table) {
  private static final String CONSTRAINT =
      "^(?:CONSTRAINT (?:(?!CHECK\\b|UNIQUE\\b|PRIMARY\\b|FOREIGN\\b)" + SqlSource.NAME + " )?)?";
  private static final Pattern CHECK =
      SqlSource.pattern(
          "(?:\\bCONSTRAINT "
              + SqlSource.NAME
              + " )?\\bCHECK ?("
              + SqlSource.BRACKETS
              + ")(?: (?:NOT )?ENFORCED)?");
  private static final Pattern KEY =
      SqlSource.pattern(CONSTRAINT + "(PRIMARY KEY|UNIQUE)\\b[^(]*+(" + SqlSource.BRACKETS + ")");
  private static final Pattern TABLE_CONSTRAINT =
      SqlSource.pattern("^(CONSTRAINT|FOREIGN KEY|EXCLUDE USING|EXCLUDE ?\\(|NOT NULL)");
  private static final Pattern NOT_NULL =
      SqlSource.pattern(CONSTRAINT + "NOT NULL (" + SqlSource.NAME + ")");
  private static final Pattern INDEX = SqlSource.pattern("^(FULLTEXT|SPATIAL|KEY|INDEX)\\b");
  private static final Pattern COLUMN = SqlSource.pattern("^(" + SqlSource.NAME + ") ?(.*)");

  /** What says nothing of the values. The parser does not know all of it. */
  private static final Pattern IRRELEVANT =
      SqlSource.pattern(
          "\\b((NOT )?DEFERRABLE|INITIALLY \\w+|NOT VALID|NO INHERIT|(NOT )?ENFORCED|NULLS (NOT )?DISTINCT|RELY|NORELY|NOVALIDATE|DISABLE|USING INDEX TABLESPACE \\S+)\\b"
              + "|\\bON (DELETE|UPDATE) (SET \\w+( ?"
              + SqlSource.BRACKETS
              + ")?|NO ACTION|\\w+("
              + SqlSource.BRACKETS
              + ")?)|\\bMATCH (FULL|SIMPLE|PARTIAL)\\b|\\bCOMMENT ?['\"][~'\"]*+"
              + "|\\b(COLLATE|CHARACTER SET|CHARSET|COMPRESSION|STORAGE) "
              + SqlSource.NAME);

  private static final Pattern DEFAULT =
      SqlSource.pattern(
          "\\bDEFAULT\\b(.*?)(?= (NOT NULL|CONSTRAINT|PRIMARY KEY|UNIQUE|REFERENCES|AUTO_INCREMENT)\\b|$)");
  private static final Pattern IDENTITY =
      SqlSource.pattern(
          "\\bGENERATED (ALWAYS|BY DEFAULT) AS IDENTITY( ?"
              + SqlSource.BRACKETS
              + ")?|\\bAUTO_INCREMENT\\b");
  private static final Pattern GENERATED =
      SqlSource.pattern(
          "\\b(GENERATED ALWAYS )?AS ?" + SqlSource.BRACKETS + "( ?(STORED|VIRTUAL|PERSISTENT))?");
  private static final Pattern NESTED_TYPE = SqlSource.pattern("^(ARRAY|MAP|STRUCT) ?<~*+>");
  private static final Pattern REFERENCE =
      SqlSource.pattern("\\bREFERENCES ?(" + SqlSource.NAME + ") ?(" + SqlSource.BRACKETS + ")?");
  private static final Pattern NEXT_VALUE = SqlSource.pattern("\\bnextval ?\\(");

  /**
   * A column of an index: a name with a long prefix's length, an order or an operator class; or in
   * lower or upper case.
   */
  private static final Pattern INDEXED =
      Pattern.compile(
          "(?is)\\(*(?:(?:lower|upper|coalesce|btrim|trim)\\s*\\(+)?("
              + SqlSource.NAME
              + ")\\s*(?:\\(\\d{3,}\\))?(?:\\)|::(?:text|varchar|character varying)\\b)*(?:,.*|(?:\\s+[\\w.\"]+)*)");

  /** The key's columns; nothing, if no set of columns that differ would keep it. */
  Optional<List<String>> keyOf(SqlSource list) {
    List<String> columns =
        list.inside().stream()
            .map(part -> INDEXED.matcher(part.text()))
            .filter(Matcher::matches)
            .flatMap(found -> table.column(schema.columnOf(found.group(1))).stream())
            .map(column -> column.name)
            .distinct()
            .toList();
    return columns.isEmpty() ? Optional.empty() : Optional.of(columns);
  }

  void read(SqlSource element) {
    if (!element.text().isEmpty() && !isIndex(element) && !understands(element)) {
      table.problems.add("not honoured: " + element);
    }
  }

  /** A column can be called key too, but then has no list of the table's columns behind it. */
  private boolean isIndex(SqlSource element) {
    return schema.dialect == Dialect.MYSQL && element.has(INDEX);
  }

  private boolean understands(SqlSource element) {
    Optional<List<SqlSource>> key = element.find(KEY);
    if (key.isPresent()) {
      Optional<List<String>> columns = keyOf(key.get().get(2));
      columns.ifPresent(
          names -> addKey(names, !key.get().get(1).text().equalsIgnoreCase("UNIQUE")));
      return columns.isPresent();
    }
    SqlSource rest = element;
    for (Optional<List<SqlSource>> check = rest.find(CHECK);
        check.isPresent();
        check = rest.find(CHECK)) {
      table.checks.add(check.get().get(1).text());
      int start = rest.text().indexOf(check.get().get(0).text());
      rest =
          SqlSource.of(
              rest.text().substring(0, start)
                  + rest.text().substring(start + check.get().get(0).text().length()));
    }
    if (rest.has(CHECK) || (!rest.equals(element) && rest.without(IRRELEVANT).text().isEmpty())) {
      return true;
    }
    return rest.has(TABLE_CONSTRAINT)
        ? addConstraint(rest.without(IRRELEVANT))
        : rest.find(COLUMN)
            .filter(parts -> addColumn(schema.columnOf(parts.get(1).text()), parts.get(2)))
            .isPresent();
  }

  private boolean addConstraint(SqlSource constraint) {
    Optional<SchemaTable.Column> required =
        constraint
            .find(NOT_NULL)
            .flatMap(parts -> table.column(schema.columnOf(parts.get(1).text())));
    required.ifPresent(column -> column.isRequired = true);
    if (required.isEmpty()
        && schema.parser.element(constraint.text()).orElse(null) instanceof ForeignKeyIndex key) {
      addForeignKey(
          namesOf(key.getColumnsNames()),
          key.getTable().getFullyQualifiedName(),
          key.getReferencedColumnNames());
      return true;
    }
    return required.isPresent();
  }

  /**
   * The parser gets a name and a type that it is sure to know, and no default, whose value does not
   * matter.
   */
  private boolean addColumn(String name, SqlSource definition) {
    SqlSource bare = definition.without(IDENTITY).without(GENERATED).without(IRRELEVANT);
    Optional<String> nested = bare.find(NESTED_TYPE).map(type -> type.get(0).text());
    String sql =
        "c "
            + (nested.isPresent() ? "text " : "")
            + bare.without(NESTED_TYPE).without(DEFAULT).text();
    SchemaTable.Column column = new SchemaTable.Column(name, bare.text());
    column.isSerial = definition.has(IDENTITY) || definition.has(NEXT_VALUE);
    column.isGenerated = definition.without(IDENTITY).has(GENERATED);
    column.hasDefault = column.isSerial || bare.has(DEFAULT);
    table.columns.put(name, column);
    if (!(schema.parser.element(sql).orElse(null) instanceof ColumnDefinition parsed)) {
      return false;
    }
    column.type = nested.orElseGet(() -> String.valueOf(parsed.getColDataType()));
    String options =
        String.join(" ", Objects.requireNonNullElse(parsed.getColumnSpecs(), List.<String>of()))
            .toUpperCase(Locale.ROOT);
    column.isRequired = options.matches("(?s).*\\bNOT NULL\\b.*");
    if (options.matches("(?s).*\\b(PRIMARY KEY|UNIQUE)\\b.*")) {
      addKey(List.of(name), options.contains("PRIMARY KEY"));
    }
    // The parser keeps only one of a column's references.
    for (List<SqlSource> reference : bare.findAll(REFERENCE)) {
      SqlSource columns = reference.get(2);
      addForeignKey(
          List.of(name),
          reference.get(1).text(),
          columns.text().isEmpty()
              ? null
              : columns.inside().stream().map(SqlSource::text).toList());
    }
    return true;
  }

  private void addKey(List<String> columns, boolean isPrimary) {
    if (isPrimary) {
      table.primaryKey.clear();
      table.primaryKey.addAll(columns);
    } else {
      table.uniques.add(columns);
    }
  }

  private void addForeignKey(
      List<String> columns, String parent, @Nullable List<String> parentColumns) {
    table.foreignKeys.add(
        new SchemaTable.ForeignKey(
            columns,
            schema.nameIn(schema.tables, parent),
            namesOf(Objects.requireNonNullElse(parentColumns, List.of()))));
  }

  private List<String> namesOf(List<String> sql) {
    return sql.stream().map(schema::columnOf).toList();
  }

  /** Constraints come last, since they can stand before their columns. */
  void readAll(List<SqlSource> elements) {
    elements.stream()
        .sorted(Comparator.comparing(element -> element.has(KEY) || element.has(TABLE_CONSTRAINT)))
        .forEach(this::read);
  }
}
