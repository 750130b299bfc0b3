package dev.rowmill.cli;

import dev.rowmill.internal.storage.Connectors;
import dev.rowmill.spec.BadRequestException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.ApplicationNameOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.StreamingOptions;
import org.jspecify.annotations.Nullable;

/**
 * Beam's pipeline options from the command line, and the engine that they are for. Beam is slow to
 * start, so nothing of it is loaded until it is needed.
 */
final class BeamOptions {
  private static final Pattern UNKNOWN_OPTION =
      Pattern.compile("missing a property named '\\w+'\\.( Did you mean.*)?");

  private final boolean isNamed;
  private final List<String> arguments;
  private final Set<String> named = new HashSet<>();
  private @Nullable CompletableFuture<PipelineOptions> options;

  private static final class Installed {
    static final Engine ENGINE = ServiceLoader.load(Engine.class).findFirst().orElseThrow();
  }

  BeamOptions(@Nullable String runner, List<String> arguments) {
    this.arguments = arguments;
    isNamed = runner != null || !arguments.isEmpty();
    if (runner != null
        && !runner
            .substring(runner.lastIndexOf('.') + 1)
            .matches("(?i)" + Installed.ENGINE.runner().replace("Runner", "(Runner)?"))) {
      throw new BadRequestException(
          "--runner must be DirectRunner, FlinkRunner or SparkRunner, and in a bundle that of its engine, but is '"
              + runner
              + "'");
    }
    for (String argument : arguments) {
      if (!argument.matches("(?s)--[a-zA-Z0-9]+(=.*)?")) {
        throw unknown(argument, "");
      }
      named.add(argument.substring(2).split("=", 2)[0]);
    }
  }

  /** Whether the user gave --runner or any other option of Beam. */
  boolean isNamed() {
    return isNamed;
  }

  @Nullable BeamOptions ifNamed() {
    return isNamed ? this : null;
  }

  /** A bundle writes folders with its own engine, also where none is named. */
  @Nullable BeamOptions ifRunnerWritesFolders() {
    return isNamed
            || (!Connectors.isUnderLauncher() && !Installed.ENGINE.runner().equals("DirectRunner"))
        ? this
        : null;
  }

  boolean namesAFileSystem() {
    return named.contains("hdfsConfiguration")
        || arguments.stream()
            .anyMatch(argument -> argument.matches("--tempLocation=(?!file:)\\w+:/.*"));
  }

  /** Has other threads start Beam. */
  CompletableFuture<PipelineOptions> start() {
    if (options != null) {
      return options;
    }
    if (isNamed) {
      Preload.libraries();
    }
    List<String> all =
        Stream.concat(arguments.stream(), Stream.of("--runner=" + Installed.ENGINE.runner()))
            .toList();
    // The user's own are checked at once.
    options =
        arguments.isEmpty()
            ? Preload.start(() -> create(all))
            : CompletableFuture.completedFuture(create(all));
    if (named.contains("streaming") && options.join().as(StreamingOptions.class).isStreaming()) {
      throw new BadRequestException("--streaming does not apply: Rowmill is a batch job");
    }
    return options;
  }

  PipelineOptions options() {
    return start().join();
  }

  boolean isEmbedded() {
    return Installed.ENGINE.isEmbedded(options());
  }

  Pipeline newPipeline(Engine.Load load) throws IOException {
    if (!named.contains("appName")) {
      options().as(ApplicationNameOptions.class).setAppName("rowmill");
    }
    Installed.ENGINE.tune(options(), named, load);
    return Pipeline.create(options());
  }

  private static PipelineOptions create(List<String> arguments) {
    try {
      return PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      if (arguments.size() > 1) {
        // Beam does not always say which option is wrong.
        arguments.forEach(argument -> create(List.of(argument)));
      }
      String why = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      Matcher unknown = UNKNOWN_OPTION.matcher(why);
      throw unknown.find()
          ? unknown(arguments.get(0), Objects.requireNonNullElse(unknown.group(1), ""))
          : new BadRequestException(String.join(" ", arguments) + ": " + why);
    }
  }

  private static BadRequestException unknown(String option, String hint) {
    return new BadRequestException(
        "unknown option '" + option + "'; --help lists the options." + hint);
  }
}
