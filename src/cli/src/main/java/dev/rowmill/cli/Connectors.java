package dev.rowmill.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Adds the jars of a module under runners/ to this JVM once a job turns out to need them. The
 * launcher knows where they are.
 */
final class Connectors {
  /**
   * The launcher's script that prints a module's class path. A bundle has none, and brings all its
   * jars.
   */
  private static final @Nullable String SCRIPT = System.getProperty("rowmill.connectors");

  private Connectors() {}

  static boolean isUnderLauncher() {
    return SCRIPT != null;
  }

  /** A service of the module. Ask before Beam starts, which looks for file systems only once. */
  static <T> Optional<T> find(Class<T> service, String module) {
    Optional<T> found = ServiceLoader.load(service).findFirst();
    if (found.isPresent() || SCRIPT == null) {
      return found;
    }
    try {
      Process script =
          new ProcessBuilder("bash", SCRIPT, module)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      List<URL> jars = new ArrayList<>();
      for (String jar : script.inputReader().lines().toList()) {
        jars.add(Path.of(jar).toUri().toURL());
      }
      if (script.onExit().join().exitValue() != 0) {
        throw new IOException("cannot load the jars of " + module);
      }
      // Threads that start from now on inherit the loader.
      Thread.currentThread()
          .setContextClassLoader(
              new URLClassLoader(
                  jars.toArray(URL[]::new), Thread.currentThread().getContextClassLoader()));
      return ServiceLoader.load(service).findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
