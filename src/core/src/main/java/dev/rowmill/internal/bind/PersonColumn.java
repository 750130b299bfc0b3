package dev.rowmill.internal.bind;

import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.distribution.KeySampler;
import dev.rowmill.internal.domain.Names;
import dev.rowmill.internal.expr.Calls;
import dev.rowmill.internal.graph.Call;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Reference;
import dev.rowmill.internal.graph.RowNumber;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.internal.random.Unsigned;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.PackedTexts;
import dev.rowmill.internal.text.WrittenTexts;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Values;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a column that tells of the row's person. All such columns draw from the same bits, and so
 * agree.
 */
final class PersonColumn {
  private static final Domain.Listed SEXES =
      new Domain.Listed(ScalarType.STRING, List.of("female", "male"));
  private static final List<String> JOINTS = List.of(".", ".", "_", "");

  /** Reserved by RFC 2606, so that no mail reaches anyone. */
  private static final List<String> HOSTS = List.of("@example.com", "@example.org", "@example.net");

  /** Part of a text: one of some texts, by a node's keys; or, with none, the node's own number. */
  private record Piece(Node node, @Nullable PackedTexts texts) {
    static Piece of(Node keys, Stream<String> texts) {
      return new Piece(keys, PackedTexts.of(texts.toList()));
    }

    CellWriter writer(ScalarVector values) {
      return texts == null ? CellWriter.plain(values) : texts.writer((NumberVector) values);
    }
  }

  private final Scope scope;
  private final Values.Person person;
  private final Calls calls;
  private final KeySpaces spaces;
  private final RandomBits bits;
  private final String locale;

  /** The table's scope, so that all columns of a row agree; but elements are other people. */
  private final Scope home;

  private final Names names;

  PersonColumn(ColumnBinder owner, Values.Person person, Calls calls) {
    this.person = person;
    this.calls = calls;
    scope = owner.scope;
    spaces = new KeySpaces(scope, owner.column, false);
    bits = scope.tableScope().bits().fork("").fork("person").fork(person.who());
    home = scope.isInCollection() ? scope : scope.tableScope();
    locale = locale();
    names = Checks.under("locale", () -> Names.of(locale));
  }

  Node bind() {
    if (person.part().neverRepeats() && scope.isInCollection()) {
      throw new BadRequestException(
          "an email or username is numbered by its table's row, so it cannot be inside an array or map; make a table of people, and reference it");
    }
    if (person.part() == Values.Person.Part.SEX && !names.tellSex()) {
      throw new BadRequestException(
          "the first names of the locale "
              + locale
              + " are not listed by sex, so sex could not agree with them; use values: [female, male], or a locale such as en, de, es, fr, it, ja, pt-BR or ru");
    }
    Names.Part first = names.first();
    Names.Part last = names.last();
    return switch (person.part()) {
      case SEX -> at(uniform(2, "sex"), SEXES);
      case FIRST_NAME -> at(keys(first, "first"), first.names());
      case LAST_NAME -> at(keys(last, "last"), last.names());
      case FULL_NAME ->
          names.isFamilyFirst()
              ? fullName(last, "last", first, "first")
              : fullName(first, "first", last, "last");
      // Only the number has digits, and it is the row's own.
      case USERNAME ->
          joined(
              Traits.DISTINCT,
              Piece.of(
                  keys(first, "first"), first.ascii().stream().map(name -> name.substring(0, 1))),
              Piece.of(keys(last, "last"), last.ascii().stream()),
              new Piece(number(), null));
      case EMAIL ->
          joined(
              Traits.DISTINCT,
              Piece.of(keys(first, "first"), first.ascii().stream()),
              Piece.of(uniform(JOINTS.size(), "joint"), JOINTS.stream()),
              Piece.of(keys(last, "last"), last.ascii().stream()),
              new Piece(number(), null),
              Piece.of(uniform(HOSTS.size(), "host"), HOSTS.stream()));
    };
  }

  /**
   * The one locale that the person's columns give. Cases can each give another, and elements are
   * other people.
   */
  private String locale() {
    String own = person.locale();
    if (own != null && scope.isInCollection()) {
      return own;
    }
    List<String> stated =
        Stream.concat(
                Stream.ofNullable(own),
                localesIn(scope.definitions().flatMap(PersonColumn::withFields)))
            .toList();
    if (stated.stream()
            .map(name -> name.replace('_', '-').toLowerCase(Locale.ROOT))
            .distinct()
            .count()
        > 1) {
      throw new BadRequestException(
          "this person has more than one locale, so the columns would not agree; keep one, or name a second person with who");
    }
    if (stated.isEmpty()
        && scope.live().isEmpty()
        && !scope.isInCollection()
        && localesIn(
                scope
                    .definitions()
                    .filter(column -> column.values() instanceof Values.Cases)
                    .flatMap(Column::withNested))
            .findAny()
            .isPresent()) {
      throw new BadRequestException(
          "another column's cases give this person a locale; give this column the same cases, or that locale");
    }
    return stated.isEmpty() ? "en" : stated.get(0);
  }

  private Stream<String> localesIn(Stream<Column> columns) {
    return columns.flatMap(column ->
        column.values() instanceof Values.Person other && other.who().equals(person.who())
            ? Stream.ofNullable(other.locale())
            : Stream.empty());
  }

  private static Stream<Column> withFields(Column column) {
    return column.values() instanceof Values.Struct struct
        ? struct.fields().stream().flatMap(PersonColumn::withFields)
        : Stream.of(column);
  }

  private Node fullName(Names.Part left, String leftName, Names.Part right, String rightName) {
    return joined(
        Traits.NONE,
        Piece.of(
            keys(left, leftName), left.names().values().stream().map(name -> name + names.joint())),
        Piece.of(keys(right, rightName), right.names().values().stream()));
  }

  private static Node joined(Traits traits, Piece... pieces) {
    Function<Function<Node, ScalarVector>, CellWriter> writer =
        vectorOf ->
            new JoinedWriter(
                vectorOf.apply(pieces[0].node()),
                Stream.of(pieces)
                    .map(piece -> piece.writer(vectorOf.apply(piece.node())))
                    .toList());
    return new Call(
        WrittenTexts.shapeOf(writer.apply(Node::scalars)),
        traits,
        Stream.of(pieces).map(Piece::node).toList(),
        (frame, out) -> new WrittenTexts(writer.apply(frame::scalars), (TextVector) out)::fill);
  }

  private Node uniform(int choices, String name) {
    return scope.from(home, uniformAtHome(choices, name));
  }

  private Node uniformAtHome(int choices, String name) {
    return shared(
        name,
        () ->
            Call.draw(
                numbersOf(name),
                bits.fork(name),
                Traits.NONE,
                KeySampler.of(new Distribution.Uniform(), choices, null)));
  }

  /**
   * The numbers of one of the person's draws. An update makes it again for all columns, if one that
   * it lists is made from it.
   */
  private Node numbersOf(String draw) {
    boolean isRedrawn =
        !scope.isInCollection()
            && home.redrawnColumns().stream()
                .map(scope.table::column)
                .flatMap(PersonColumn::outsideCollections)
                .anyMatch(column ->
                    column.values() instanceof Values.Person other
                        && other.who().equals(person.who())
                        && drawsOf(other.part()).contains(draw));
    return isRedrawn ? home.history().draws() : RowNumber.NODE;
  }

  private static List<String> drawsOf(Values.Person.Part part) {
    return switch (part) {
      case SEX -> List.of("sex");
      case FIRST_NAME -> List.of("first");
      case LAST_NAME -> List.of("last");
      case FULL_NAME, USERNAME -> List.of("first", "last");
      case EMAIL -> List.of("joint", "host");
    };
  }

  private static Stream<Column> outsideCollections(Column column) {
    Set<Column> elements =
        column
            .withNested()
            .filter(one -> one.values() instanceof Values.Nested)
            .flatMap(Column::withNested)
            .collect(Collectors.toSet());
    return column.withNested().filter(one -> !elements.contains(one));
  }

  /** One of the names of the person's sex. */
  private Node keys(Names.Part part, String name) {
    RandomBits own = bits.fork(name);
    long women = part.women();
    long men = part.men();
    long firstMan = part.names().cardinality() - men;
    Node sex = uniformAtHome(2, "sex");
    return scope.from(
        home,
        shared(
            name + locale,
            () ->
                Call.keys(
                    Traits.NONE,
                    List.of(numbersOf(name), sex),
                    (in, keys, count) -> {
                      for (int i = 0; i < count; i++) {
                        long isMan = -in[1][i];
                        keys[i] =
                            (firstMan & isMan)
                                + Unsigned.multiplyHigh(
                                    own.at(in[0][i]), women + ((men - women) & isMan));
                      }
                    })));
  }

  /**
   * The row's number from 1, shuffled among those of as many bits: short, and the same at any
   * scale.
   */
  private Node number() {
    long key = bits.fork("number").at(0);
    long most = 2 * Long.highestOneBit(Math.max(1, scope.binder.rowsOf(scope.table))) - 1;
    return scope.from(
        home,
        shared(
            "number",
            () ->
                new Call(
                    new NumberVector(ScalarType.LONG, 0, 1, most, 0),
                    Traits.DISTINCT,
                    List.of(),
                    (frame, out) -> {
                      long[] rows = frame.numbers().unscaled();
                      long[] numbers = ((NumberVector) out).unscaled();
                      return count -> {
                        for (int i = 0; i < count; i++) {
                          long top = Long.highestOneBit(rows[i] + 1);
                          long mixed = ((rows[i] + key) * RandomBits.GOLDEN) & (top - 1);
                          mixed ^= mixed >>> (Long.numberOfTrailingZeros(top) / 2 + 1);
                          numbers[i] = top | ((mixed * RandomBits.GOLDEN) & (top - 1));
                        }
                      };
                    })));
  }

  private Node at(Node keys, Domain.Listed list) {
    return new Reference(keys, list.cardinality(), spaces.decode(list));
  }

  private Node shared(String name, Supplier<Node> maker) {
    return calls.once(List.of(bits, name, scope.isInCollection()), maker);
  }
}
