package dev.rowmill.internal.storage;

import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the services of optional modules. Under the launcher, a module's jars are added to this JVM
 * once a job turns out to need them.
 */
public final class Connectors {
  /**
   * The launcher's script that prints a module's class path. A bundle has none, and brings all its
   * jars.
   */
  private static final @Nullable String SCRIPT = System.getProperty("rowmill.connectors");

  /** The script's status when it has printed why, in place of the jars. */
  private static final int NOT_INSTALLED = 3;

  private static final Map<String, URLClassLoader> LOADED = new LinkedHashMap<>();

  private Connectors() {}

  public static boolean isUnderLauncher() {
    return SCRIPT != null;
  }

  /** A service that passes the test, from the class path or else from the module in that folder. */
  public static <T> Optional<T> find(Class<T> service, String module, Predicate<T> isWanted) {
    return find(service, Connectors.class.getClassLoader(), isWanted)
        .or(() -> SCRIPT == null ? Optional.empty() : find(service, loaderOf(module), isWanted));
  }

  /** The jars that were added, which a cluster's workers need too. */
  public static synchronized List<String> addedJars() {
    return LOADED.values().stream()
        .flatMap(loader -> Stream.of(loader.getURLs()))
        .map(jar -> Path.of(URI.create(jar.toString())).toString())
        .toList();
  }

  private static <T> Optional<T> find(Class<T> service, ClassLoader loader, Predicate<T> isWanted) {
    return ServiceLoader.load(service, loader).stream()
        .map(ServiceLoader.Provider::get)
        .filter(isWanted)
        .findFirst();
  }

  private static synchronized ClassLoader loaderOf(String module) {
    return LOADED.computeIfAbsent(
        module, unused -> new URLClassLoader(jarsOf(module), Connectors.class.getClassLoader()));
  }

  private static URL[] jarsOf(String module) {
    try {
      Process script =
          new ProcessBuilder("bash", SCRIPT, module)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      List<String> lines = script.inputReader().lines().toList();
      int status = script.onExit().join().exitValue();
      if (status == NOT_INSTALLED) {
        throw new BadRequestException(String.join(" ", lines));
      }
      if (status != 0) {
        throw new IOException("cannot load the jars of " + module);
      }
      List<URL> jars = new ArrayList<>();
      for (String jar : lines) {
        jars.add(Path.of(jar).toUri().toURL());
      }
      return jars.toArray(URL[]::new);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
