package dev.rowmill.internal.domain;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A method of Datafaker with its arguments, as in {@code finance.iban('IT')}. Arguments are only
 * literals, and small.
 */
record FakerCall(String provider, String method, List<Object> arguments) {
  private static final int MAX_LENGTH = 300;
  private static final Pattern CALL = Pattern.compile("(?s)(\\w+)\\.(\\w+)\\s*(?:\\((.*)\\))?");
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "\\s*(?:'((?:[^']|'')*)'|\"([^\"]*)\"|([-+]?\\d{1,18}(?:\\.\\d{1,18})?)|(?i:(true|false)))\\s*(?:,(?=.)|$)");

  static FakerCall parse(String text) {
    Checks.range("the length of a faker", text.length(), 0, MAX_LENGTH);
    Matcher call = CALL.matcher(text);
    if (!call.matches()) {
      throw new BadRequestException(
          "expected a provider and its method, as in name.fullName or \"finance.iban('IT')\", but got "
              + Literals.quote(text));
    }
    String list = Objects.requireNonNullElse(call.group(3), "").strip();
    List<Object> arguments = new ArrayList<>();
    Matcher next = ARGUMENT.matcher(list);
    for (int at = 0; at < list.length(); at = next.end()) {
      if (!next.region(at, list.length()).lookingAt()) {
        throw new BadRequestException(
            "an argument is a number, true, false or a text in quotes, but got "
                + Literals.quote(list.substring(at).strip()));
      }
      arguments.add(
          next.group(1) != null
              ? next.group(1).replace("''", "'")
              : next.group(2) != null
                  ? next.group(2)
                  : next.group(3) != null
                      ? new BigDecimal(next.group(3))
                      : (Object) Boolean.valueOf(next.group(4)));
    }
    if (arguments.stream()
        .anyMatch(argument -> argument instanceof String word && word.matches("(?s).*[{}].*"))) {
      throw new BadRequestException(
          "an argument cannot hold braces, since Datafaker would run what is in them");
    }
    if (call.group(1).replace("_", "").equalsIgnoreCase("fingerprint") && !arguments.isEmpty()) {
      throw new BadRequestException(
          "a fingerprint is a picture that takes long to draw, so its size cannot be given");
    }
    return new FakerCall(call.group(1), call.group(2), arguments);
  }

  /** Whether literals can be given for all of a method's parameters. */
  static boolean takesLiterals(Method method) {
    return Stream.of(method.getParameterTypes())
        .allMatch(type ->
            type == String.class
                || type.isEnum()
                || List.of(int.class, long.class, double.class, boolean.class)
                    .contains(unboxed(type)));
  }

  /** The arguments in the types of a method's parameters; empty if they do not fit. */
  Optional<Object[]> argumentsFor(Method overload) {
    Class<?>[] types = overload.getParameterTypes();
    if (types.length != arguments.size()) {
      return Optional.empty();
    }
    Object[] values =
        IntStream.range(0, types.length)
            .mapToObj(i -> convert(arguments.get(i), unboxed(types[i])))
            .toArray();
    if (Stream.of(values).anyMatch(Objects::isNull)) {
      return Optional.empty();
    }
    // Most whole numbers are sizes, and a large one would fill the memory.
    for (int i = 0; i < values.length && !overload.getName().equals("numberBetween"); i++) {
      if (values[i] instanceof Integer || values[i] instanceof Long) {
        Checks.range(
            "argument " + (i + 1), ((Number) values[i]).longValue(), 0, Domain.Faked.MAX_BYTES);
      }
    }
    return Optional.of(values);
  }

  private static @Nullable Object convert(Object literal, Class<?> type) {
    if (literal instanceof BigDecimal number) {
      if (type == double.class) {
        return number.doubleValue();
      }
      if (number.scale() > 0) {
        return null;
      }
      if (type == long.class) {
        return number.longValue();
      }
      return type == int.class && number.longValue() == number.intValue()
          ? (Object) number.intValue()
          : null;
    }
    if (literal instanceof String text && type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(text))
          .findFirst()
          .orElse(null);
    }
    return unboxed(literal.getClass()) == type ? literal : null;
  }

  private static Class<?> unboxed(Class<?> type) {
    return MethodType.methodType(type).unwrap().returnType();
  }
}
