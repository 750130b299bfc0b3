package dev.rowmill.internal.ddl;

import dev.rowmill.internal.input.Decompression;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.spec.BadRequestException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads the statements of a dump that bear on what its tables can hold. It passes over all others.
 */
final class SchemaReader {
  private static final String NAME = "(" + SqlSource.NAME + ")";
  private static final String LIST = "(" + SqlSource.BRACKETS + ")";
  private static final Pattern CREATE_TABLE =
      SqlSource.pattern(
          "^CREATE (?:(?:OR REPLACE|UNLOGGED|EXTERNAL|TRANSACTIONAL) )*TABLE (?:IF NOT EXISTS )?"
              + NAME
              + " ?"
              + LIST
              + "?(.*)");
  private static final Pattern ALTER_TABLE =
      SqlSource.pattern("^ALTER TABLE (?:IF EXISTS )?(?:ONLY )?" + NAME + " (.*)");
  private static final Pattern DROP_TABLE = SqlSource.pattern("^DROP TABLE (?:IF EXISTS )?" + NAME);
  private static final Pattern UNIQUE_INDEX =
      SqlSource.pattern("^CREATE UNIQUE INDEX\\b.*?\\bON (?:ONLY )?" + NAME + "[^(]*+" + LIST);
  private static final Pattern TRIGGER =
      SqlSource.pattern(
          "^CREATE (?:OR REPLACE )?(?:CONSTRAINT )?TRIGGER "
              + NAME
              + " .*?\\bINSERT\\b.*?\\bON "
              + NAME);
  private static final Pattern ENUM =
      SqlSource.pattern("^CREATE TYPE " + NAME + " AS ENUM ?" + LIST);
  private static final Pattern NEW_LABEL =
      SqlSource.pattern("^ALTER TYPE " + NAME + " ADD VALUE (?:IF NOT EXISTS )?('[~']*+)");
  private static final Pattern DOMAIN =
      SqlSource.pattern("^CREATE DOMAIN " + NAME + " (?:AS )?(.*)");
  private static final Pattern DOMAIN_CHECK =
      SqlSource.pattern("^ALTER DOMAIN " + NAME + " ADD\\b.*?\\bCHECK ?" + LIST);
  private static final Pattern SEARCH_PATH =
      SqlSource.pattern("^SET search_path ?(?:=|TO) ?" + NAME);

  private static final Pattern INHERITS = SqlSource.pattern("\\bINHERITS ?" + LIST);
  private static final Pattern LIKE = SqlSource.pattern("^LIKE " + NAME);
  private static final Pattern FOLDERS = SqlSource.pattern("\\bPARTITIONED BY ?" + LIST);
  private static final Pattern PARTITION_KEY =
      SqlSource.pattern("\\bPARTITION BY (?:RANGE|LIST) ?" + LIST);
  private static final Pattern PARTITION_OF =
      SqlSource.pattern(
          "^PARTITION OF " + NAME + ".*?\\b(FOR VALUES .*?|DEFAULT)( PARTITION BY.*)?$");
  private static final Pattern BARE_NAME = SqlSource.pattern("^" + NAME + "$");

  private static final Pattern ADD =
      SqlSource.pattern(
          "^(?:ADD|MODIFY) (?!PARTITION\\b)(?:COLUMN )?(?:IF NOT EXISTS )?(.*?)(?: (?:FIRST|AFTER "
              + SqlSource.NAME
              + "))?$");
  private static final Pattern ATTACH = SqlSource.pattern("^ATTACH PARTITION " + NAME + " (.*)");
  private static final Pattern ALTER_COLUMN =
      SqlSource.pattern(
          "^ALTER (?:COLUMN )?"
              + NAME
              + " (SET NOT NULL|DROP NOT NULL|SET DEFAULT nextval|SET DEFAULT|ADD GENERATED|(?:SET DATA )?TYPE (.*?)(?: USING .*)?$)");
  private static final Pattern DROP_COLUMN =
      SqlSource.pattern("^DROP COLUMN (?:IF EXISTS )?" + NAME);
  private static final Pattern UNFOLLOWED =
      SqlSource.pattern("^(RENAME (?!CONSTRAINT|INDEX)|CHANGE|SET SCHEMA)\\b");

  private final Schema schema;

  private SchemaReader(Dialect dialect) {
    schema = new Schema(dialect);
  }

  static Schema read(List<Path> files) {
    List<SqlSource> statements =
        files.stream().flatMap(file -> statementsOf(file).stream()).toList();
    SchemaReader reader =
        new SchemaReader(
            Dialect.of(
                statements.stream().filter(statement -> statement.has(CREATE_TABLE)).toList()));
    statements.forEach(reader::read);
    reader.mergePartitions();
    return reader.schema;
  }

  /** A byte that is not UTF-8 does no harm in a comment or in data, so it is not refused. */
  private static List<SqlSource> statementsOf(Path file) {
    List<SqlSource> found = new ArrayList<>();
    try (InputStream bytes =
            Decompression.isCompressed(file.toString())
                ? Decompression.open(file.toString(), 0)
                : Files.newInputStream(file);
        BOMInputStream marked =
            BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                    ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
      BufferedReader text =
          new BufferedReader(
              new InputStreamReader(
                  marked,
                  Charset.forName(
                      Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"))));
      char[] start = new char[5];
      text.mark(start.length);
      if (text.read(start) > 0 && new String(start).equals("PGDMP")) {
        throw new BadRequestException(
            "this is an archive of pg_dump; turn it into SQL with pg_restore --schema-only -f schema.sql");
      }
      text.reset();
      Statements statements = new Statements(text);
      for (String statement = statements.next(); statement != null; statement = statements.next()) {
        found.add(SqlSource.of(statement));
      }
      return found;
    } catch (IOException e) {
      throw IoErrors.cannotRead(file.toString(), e);
    } catch (BadRequestException e) {
      throw Checks.in(e, file.toString());
    }
  }

  private void read(SqlSource statement) {
    statement
        .find(CREATE_TABLE)
        .ifPresent(parts -> create(schema.nameOf(parts.get(1).text()), parts.get(2), parts.get(3)));
    statement
        .find(ALTER_TABLE)
        .ifPresent(parts ->
            tableOf(parts.get(1))
                .ifPresent(table ->
                    parts.get(2).items().forEach(action -> alter(table, parts.get(1), action))));
    statement
        .find(DROP_TABLE)
        .ifPresent(parts -> schema.tables.remove(schema.nameOf(parts.get(1).text())));
    statement
        .find(UNIQUE_INDEX)
        .ifPresent(parts ->
            tableOf(parts.get(1))
                .ifPresent(table ->
                    new ElementReader(schema, table)
                        .keyOf(parts.get(2))
                        .ifPresentOrElse(
                            table.uniques::add,
                            () -> table.problems.add("not honoured: " + statement))));
    statement
        .find(TRIGGER)
        .ifPresent(parts ->
            tableOf(parts.get(2))
                .ifPresent(table ->
                    table.problems.add(
                        "the trigger "
                            + parts.get(1)
                            + " is not read, and could refuse or change rows")));
    statement
        .find(ENUM)
        .ifPresent(parts ->
            schema.domains.put(
                schema.nameOf(parts.get(1).text()),
                new Schema.Domain("enum " + parts.get(2).text(), false, new ArrayList<>())));
    statement
        .find(NEW_LABEL)
        .ifPresent(parts ->
            schema.domains.computeIfPresent(
                schema.nameIn(schema.domains, parts.get(1).text()),
                (name, labels) ->
                    new Schema.Domain(
                        labels.type().substring(0, labels.type().length() - 1)
                            + ", "
                            + parts.get(2).text()
                            + ")",
                        false,
                        labels.checks())));
    statement
        .find(DOMAIN)
        .ifPresent(parts -> declare(schema.nameOf(parts.get(1).text()), parts.get(2)));
    statement
        .find(DOMAIN_CHECK)
        .ifPresent(parts ->
            Optional.ofNullable(
                    schema.domains.get(schema.nameIn(schema.domains, parts.get(1).text())))
                .ifPresent(domain -> domain.checks().add(parts.get(2).text())));
    statement
        .find(SEARCH_PATH)
        .map(parts -> schema.columnOf(parts.get(1).text()))
        .ifPresent(first -> schema.searchPath = first.startsWith("$") ? "public" : first);
  }

  private void create(String name, SqlSource body, SqlSource options) {
    SchemaTable table = new SchemaTable();
    schema.tables.put(name, table);
    ElementReader reader = new ElementReader(schema, table);
    List<SqlSource> elements = new ArrayList<>(body.text().isEmpty() ? List.of() : body.inside());
    options
        .find(INHERITS)
        .ifPresent(parts -> parts.get(1).inside().forEach(parent -> copy(parent, table)));
    Stream.concat(elements.stream(), Stream.of(options))
        .flatMap(part -> part.find(LIKE).stream())
        .forEach(parts -> copy(parts.get(1), table));
    reader.readAll(elements.stream().filter(element -> !element.has(LIKE)).toList());
    for (SqlSource folder :
        options.find(FOLDERS).map(parts -> parts.get(1).inside()).orElse(List.of())) {
      String column = schema.columnOf(folder.text().split("\\s", 2)[0]);
      if (!folder.has(BARE_NAME) && !column.contains("(")) {
        reader.read(folder);
      }
      table
          .column(column)
          .ifPresentOrElse(
              known -> table.partitionBy.add(known.name),
              () -> table.problems.add("is not partitioned by " + folder + "; make that a column"));
    }
    if (schema.dialect == Dialect.POSTGRES) {
      options.find(PARTITION_KEY).ifPresent(parts -> table.partitionKey = parts.get(1).text());
      options.find(PARTITION_OF).ifPresent(parts -> attach(table, parts.get(1), parts.get(2)));
    }
  }

  private void copy(SqlSource source, SchemaTable table) {
    tableOf(source)
        .ifPresentOrElse(
            parent -> {
              parent.columns.forEach((name, column) -> table.columns.put(name, column.copy()));
              table.checks.addAll(parent.checks);
            },
            () ->
                table.problems.add(
                    "lacks the columns of " + source + ", which the files do not declare"));
  }

  private void alter(SchemaTable table, SqlSource name, SqlSource action) {
    action.find(ADD).ifPresent(parts -> new ElementReader(schema, table).read(parts.get(1)));
    action
        .find(ATTACH)
        .ifPresent(parts ->
            tableOf(parts.get(1)).ifPresent(partition -> attach(partition, name, parts.get(2))));
    action
        .find(DROP_COLUMN)
        .ifPresent(parts -> table.columns.remove(schema.columnOf(parts.get(1).text())));
    action
        .find(ALTER_COLUMN)
        .ifPresent(parts ->
            table
                .column(schema.columnOf(parts.get(1).text()))
                .ifPresent(column -> {
                  String change = parts.get(2).toString().toUpperCase(Locale.ROOT);
                  column.isRequired =
                      change.equals("SET NOT NULL")
                          || (column.isRequired && !change.equals("DROP NOT NULL"));
                  column.isSerial |= change.endsWith("NEXTVAL") || change.endsWith("GENERATED");
                  column.hasDefault |= column.isSerial || change.equals("SET DEFAULT");
                  column.type = parts.get(3).text().isEmpty() ? column.type : parts.get(3).text();
                }));
    if (action.has(UNFOLLOWED)) {
      table.problems.add(
          "not followed: " + action + "; import a dump, and not the migrations that led to it");
    }
  }

  private void attach(SchemaTable partition, SqlSource parent, SqlSource bound) {
    tableOf(parent)
        .ifPresent(root -> {
          partition.root = schema.nameIn(schema.tables, parent.text());
          SqlParser.statement("CREATE TABLE p PARTITION OF t " + bound.text(), CreateTable.class)
              .map(CreateTable::getPartitionBound)
              .ifPresent(root.partitions::add);
        });
  }

  /** A domain reads as a column does. */
  private void declare(String name, SqlSource definition) {
    SchemaTable holder = new SchemaTable();
    new ElementReader(schema, holder).read(SqlSource.of("value " + definition.text()));
    holder
        .columns
        .values()
        .forEach(column ->
            schema.domains.put(
                name,
                new Schema.Domain(column.type, column.isRequired, new ArrayList<>(holder.checks))));
  }

  /** Rows go in by the root of a partitioned table, and must meet what any partition asks. */
  private void mergePartitions() {
    for (SchemaTable partition : schema.tables.values()) {
      SchemaTable root = partition;
      for (int steps = 0; root.root != null && steps < schema.tables.size(); steps++) {
        root = schema.tables.getOrDefault(root.root, root);
      }
      if (!root.equals(partition)) {
        root.foreignKeys.addAll(partition.foreignKeys);
        root.checks.addAll(partition.checks);
        root.problems.addAll(partition.problems);
        for (SchemaTable.Column column : partition.columns.values()) {
          root.column(column.name).ifPresent(same -> same.isRequired |= column.isRequired);
        }
        root.uniques.addAll(partition.uniques);
        root.uniques.addAll(
            partition.primaryKey.isEmpty()
                ? List.of()
                : List.of(List.copyOf(partition.primaryKey)));
        if (partition.partitionKey != null) {
          root.problems.add(
              "the bounds of its partitions by " + partition.partitionKey + " are not honoured");
        }
      }
    }
    schema.tables.values().removeIf(table -> table.root != null);
  }

  private Optional<SchemaTable> tableOf(SqlSource name) {
    return Optional.ofNullable(schema.tables.get(schema.nameIn(schema.tables, name.text())));
  }
}
