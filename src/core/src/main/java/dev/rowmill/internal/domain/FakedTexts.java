package dev.rowmill.internal.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.VectorSource;
import dev.rowmill.internal.literal.Literals;
import dev.rowmill.internal.literal.Suggestions;
import dev.rowmill.internal.random.RandomBits;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.datafaker.Faker;
import net.datafaker.providers.base.AbstractProvider;
import net.datafaker.service.RandomService;
import org.jspecify.annotations.Nullable;

/**
 * Text from Datafaker, seeded anew for each key. A spec can name only a provider's own public
 * method that takes literals and returns text or a number, so it cannot run anything else.
 */
public final class FakedTexts implements VectorSource {
  private static final int SAMPLES = 32;

  private static final Set<Class<?>> RESULTS =
      Set.of(String.class, int.class, long.class, Integer.class, Long.class);

  private final Domain.Faked domain;
  private final RandomBits bits;
  private final TextVector vector;
  private final Random random = new Random(0);
  private final @Nullable Pattern syntax;
  private @Nullable Supplier<String> maker;
  private @Nullable Supplier<String> english;

  /** Datafaker starts only when a value is wanted. */
  FakedTexts(Domain.Faked domain, RandomBits bits, int capacity) {
    this.domain = domain;
    this.bits = bits;
    syntax = FakerRules.syntax(domain).orElse(null);
    vector =
        new TextVector(
            ScalarType.STRING, Domain.Faked.MAX_BYTES, TextProfile.of(Alphabet.any()), capacity);
  }

  /** Refuses a method or locale that does not exist, or that does not always give the same text. */
  public static void check(Domain.Faked domain) {
    FakedTexts texts = new FakedTexts(domain, RandomBits.of(0), 1);
    try {
      // Arguments can suit some texts and not others.
      IntStream.range(0, domain.method().contains("(") ? SAMPLES : 0).forEach(texts::text);
      if (!texts.text(0).equals(texts.text(0))) {
        throw new BadRequestException(
            "the faker " + domain.method() + " gives other text each time for one seed");
      }
    } catch (IllegalStateException e) {
      throw new BadRequestException(String.valueOf(e.getMessage()));
    }
  }

  /** Refuses a method whose texts the number of a {@link Domain.Numbered} would spoil. */
  public static void checkCanBeNumbered(Domain.Faked domain) {
    if (FakerRules.isAddress(domain)) {
      return;
    }
    FakedTexts texts = new FakedTexts(domain, RandomBits.of(0), 1);
    if (texts.syntax != null
        || IntStream.range(0, SAMPLES).mapToObj(texts::text).filter(FakerRules::isWords).count()
            < SAMPLES / 4) {
      throw new BadRequestException(
          "to keep them apart, each text would get a blank and a number, after which "
              + Literals.quote(texts.text(0))
              + " is not valid; use a pattern, the type uuid, or a template with a unique column");
    }
  }

  @Override
  public TextVector vector() {
    return vector;
  }

  @Override
  public void fill(long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      vector.set(i, text(keys[i]).getBytes(UTF_8));
    }
  }

  private String text(long key) {
    if (maker == null) {
      maker = maker(FakerLists.locale(domain.locale()));
    }
    random.setSeed(bits.at(key));
    String text = maker.get();
    if (syntax != null && !syntax.matcher(text).matches()) {
      // Datafaker drops the letters of other scripts from addresses, and leaves blanks in hosts.
      english = english != null ? english : maker(Locale.ENGLISH);
      text = english.get();
    }
    if (text.getBytes(UTF_8).length > Domain.Faked.MAX_BYTES) {
      throw new IllegalStateException(
          "the faker "
              + domain.method()
              + " gives text of more than "
              + Domain.Faked.MAX_BYTES
              + " bytes");
    }
    return text;
  }

  private Supplier<String> maker(Locale locale) {
    FakerCall wanted = FakerCall.parse(domain.method());
    FakerRules.checkRepeats(domain.method());
    Method provider = named(providers(), wanted.provider(), "faker provider").get(0);
    List<Method> overloads =
        named(methodsOf(provider), wanted.method(), "method of " + provider.getName());
    Method method =
        overloads.stream()
            .filter(overload -> wanted.argumentsFor(overload).isPresent())
            .findFirst()
            .orElseThrow(() ->
                new BadRequestException(
                    "the arguments do not fit "
                        + overloads.stream()
                            .map(FakedTexts::signature)
                            .collect(Collectors.joining(" or "))));
    Object[] arguments = wanted.argumentsFor(method).orElseThrow();
    Object instance = call(provider, new Faker(locale, new RandomService(random)));
    return () -> call(method, instance, arguments).toString();
  }

  private Object call(Method method, Object target, Object... arguments) {
    try {
      return requireNonNull(method.invoke(target, arguments));
    } catch (IllegalAccessException | InvocationTargetException | NullPointerException e) {
      throw new IllegalStateException(
          "the faker "
              + domain.method()
              + " has no value in the locale "
              + domain.locale()
              + (arguments.length > 0 ? " for these arguments" : "")
              + (arguments.length > 0 && e.getCause() instanceof IllegalArgumentException why
                  ? ": " + why.getMessage()
                  : ""));
    }
  }

  /** The methods of a name. Datafaker's own files write Name.full_name for name.fullName. */
  private static List<Method> named(List<Method> methods, String name, String what) {
    List<String> names = methods.stream().map(Method::getName).distinct().toList();
    String found =
        names.contains(name)
            ? name
            : names.stream()
                .filter(name.replace("_", "")::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() ->
                    new BadRequestException(
                        "there is no "
                            + what
                            + " named "
                            + Literals.quote(name)
                            + Suggestions.among(name, names)));
    return methods.stream().filter(method -> method.getName().equals(found)).toList();
  }

  private static List<Method> providers() {
    return methods(
        Faker.class,
        method ->
            method.getParameterCount() == 0
                && AbstractProvider.class.isAssignableFrom(method.getReturnType()));
  }

  private static List<Method> methodsOf(Method provider) {
    return methods(
        provider.getReturnType(),
        method ->
            method.getDeclaringClass() == provider.getReturnType()
                && RESULTS.contains(method.getReturnType())
                && FakerCall.takesLiterals(method));
  }

  /** In an order that is the same on every JDK. */
  private static List<Method> methods(Class<?> type, Predicate<Method> wanted) {
    return Stream.of(type.getMethods())
        .filter(method -> !Modifier.isStatic(method.getModifiers()) && wanted.test(method))
        .sorted(Comparator.comparing(Method::getName).thenComparing(FakedTexts::signature))
        .toList();
  }

  private static String signature(Method method) {
    return Stream.of(method.getParameterTypes())
        .map(type ->
            type.isEnum()
                ? Stream.of(type.getEnumConstants())
                    .map(constant -> "'" + ((Enum<?>) constant).name() + "'")
                    .collect(Collectors.joining("|"))
                : type.getSimpleName())
        .collect(Collectors.joining(", ", method.getName() + "(", ")"));
  }
}
