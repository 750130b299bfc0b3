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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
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
 * method that takes no argument and returns text or a number, so it cannot run anything else.
 */
public final class FakedTexts implements VectorSource {
  private static final int SAMPLES = 32;

  private static final Set<Class<?>> RESULTS =
      Set.of(String.class, int.class, long.class, Integer.class, Long.class);
  private static final Pattern LOCALE = Pattern.compile("([a-zA-Z]{2,3})(?:[-_]([a-zA-Z]{2}))?");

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
      maker = maker(locale());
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
    String[] names = domain.method().split("\\.", -1);
    if (names.length != 2) {
      throw new BadRequestException(
          "expected a provider and its method, as in name.fullName, but got "
              + Literals.quote(domain.method()));
    }
    FakerRules.checkRepeats(domain.method());
    Method provider = named(providers(), names[0], "faker provider");
    Method method = named(methodsOf(provider), names[1], "method of " + provider.getName());
    Object instance = call(provider, new Faker(locale, new RandomService(random)));
    return () -> call(method, instance).toString();
  }

  private Object call(Method method, Object target) {
    try {
      return requireNonNull(method.invoke(target));
    } catch (IllegalAccessException | InvocationTargetException | NullPointerException e) {
      throw new IllegalStateException(
          "the faker " + domain.method() + " has no value in the locale " + domain.locale());
    }
  }

  private Locale locale() {
    Matcher parts = LOCALE.matcher(domain.locale());
    Locale locale =
        parts.matches() ? Locale.forLanguageTag(domain.locale().replace('_', '-')) : Locale.ROOT;
    if (Stream.of(locale.getLanguage(), locale.toLanguageTag())
        .allMatch(name -> Faker.class.getResource("/" + name + ".yml") == null)) {
      throw new BadRequestException(
          "Datafaker has no locale "
              + Literals.quote(domain.locale())
              + "; some that it has are en, en-GB, de, fr, ja and pt-BR");
    }
    return locale;
  }

  /** Datafaker's own files write Name.full_name for name.fullName. */
  private static Method named(Map<String, Method> methods, String name, String what) {
    return Optional.ofNullable(methods.get(name))
        .or(() ->
            methods.values().stream()
                .filter(method -> method.getName().equalsIgnoreCase(name.replace("_", "")))
                .findFirst())
        .orElseThrow(() ->
            new BadRequestException(
                "there is no "
                    + what
                    + " named "
                    + Literals.quote(name)
                    + Suggestions.among(name, methods.keySet())));
  }

  private static Map<String, Method> providers() {
    return plainMethods(
        Faker.class, method -> AbstractProvider.class.isAssignableFrom(method.getReturnType()));
  }

  private static Map<String, Method> methodsOf(Method provider) {
    return plainMethods(
        provider.getReturnType(),
        method ->
            method.getDeclaringClass() == provider.getReturnType()
                && RESULTS.contains(method.getReturnType()));
  }

  private static Map<String, Method> plainMethods(Class<?> type, Predicate<Method> wanted) {
    return Stream.of(type.getMethods())
        .filter(method ->
            method.getParameterCount() == 0
                && !Modifier.isStatic(method.getModifiers())
                && wanted.test(method))
        .collect(
            Collectors.toMap(
                Method::getName, method -> method, (first, second) -> first, TreeMap::new));
  }
}
