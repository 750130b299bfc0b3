package dev.rowmill.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real process under test, with its output kept in files. Closing it ends it. */
public final class Program implements AutoCloseable {
  /** Only so that a hang ends; a first run may have to fetch and build an engine. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  public static final Path CHECKOUT =
      Path.of(requireNonNull(System.getProperty("rowmill.checkout"))).normalize();
  public static final Path LAUNCHER = CHECKOUT.resolve("bin/rowmill");

  /** The tests' JVMs end before the optimising compiler would pay. */
  static final String SHORT_RUN = "-XX:TieredStopAtLevel=1";

  /** How a program ended. */
  public record Exit(int code, String out, String err) {
    public Exit succeeded() {
      assertThat(code).as(err + out).isZero();
      return this;
    }
  }

  private final Process process;
  private final Path out = Files.createTempFile("rowmill-test", ".out");
  private final Path err = Files.createTempFile("rowmill-test", ".err");

  public Program(Path directory, Map<String, String> environment, List<String> command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "HADOOP_CONF_DIR", "YARN_CONF_DIR"));
    // For the launcher, Spark and Flink.
    Stream.of("JAVA_OPTS", "SPARK_SUBMIT_OPTS", "JVM_ARGS")
        .forEach(name -> builder.environment().put(name, SHORT_RUN));
    builder.environment().putAll(environment);
    process = builder.start();
    process.getOutputStream().close();
  }

  public static Exit run(Path directory, Map<String, String> environment, List<String> command)
      throws IOException, InterruptedException {
    try (Program program = new Program(directory, environment, command)) {
      return program.await();
    }
  }

  /** Runs the launcher with arguments that are separated by blanks. */
  public static Exit rowmill(Path directory, String arguments)
      throws IOException, InterruptedException {
    return run(directory, Map.of(), command(LAUNCHER, arguments));
  }

  public static List<String> command(Path program, String arguments) {
    return Stream.concat(
            Stream.of(program.toString()),
            Stream.of(arguments.split(" +")).filter(word -> !word.isEmpty()))
        .toList();
  }

  /** The folder of a program that CI installs. */
  public static Path installed(String variable) {
    return Path.of(
        requireNonNull(
            System.getenv(variable),
            variable + " is not set; .ci/run shows how to install the engine"));
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Exit await() throws IOException, InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
        .as("still running: " + log())
        .isTrue();
    return new Exit(process.exitValue(), read(out), read(err));
  }

  /** Waits for something that this program, which must stay alive, brings about. */
  public void awaitUntil(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      if (!process.isAlive() || System.nanoTime() > deadline) {
        throw new AssertionError("waited in vain for: " + log());
      }
      Thread.sleep(20);
    }
  }

  /** Whether this very process has that port of 127.0.0.1, going by Linux's /proc. */
  public boolean listensOn(int port) throws IOException {
    Set<Path> sockets =
        Files.readAllLines(Path.of("/proc/net/tcp")).stream()
            .map(line -> line.strip().split(" +", -1))
            .filter(fields ->
                fields[1].equals("0100007F:%04X".formatted(port)) && fields[3].equals("0A"))
            .map(fields -> Path.of("socket:[" + fields[9] + "]"))
            .collect(Collectors.toSet());
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        if (sockets.contains(Files.readSymbolicLink(descriptor))) {
          return true;
        }
      }
    } catch (NoSuchFileException closedMeanwhile) {
      // The next look will tell.
    }
    return false;
  }

  public String log() throws IOException {
    return read(out) + read(err);
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public void signal(String name) throws IOException, InterruptedException {
    run(CHECKOUT, Map.of(), List.of("bash", "-c", "kill -" + name + " " + process.pid()))
        .succeeded();
  }

  /** As kill -9, to the process and all that it started. */
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  @Override
  public void close() throws IOException {
    kill();
    Files.deleteIfExists(out);
    Files.deleteIfExists(err);
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
