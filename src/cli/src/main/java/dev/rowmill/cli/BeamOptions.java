package dev.rowmill.cli;

import dev.rowmill.spec.BadRequestException;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Beam's pipeline options from the command line, tuned for the runner that they name. */
record BeamOptions(PipelineOptions options, boolean embedded) {
  /** Refuses what can be no option of Beam's, without the time that loading Beam takes. */
  static void checkSpelling(List<String> arguments) {
    for (String argument : arguments) {
      if (!argument.matches("(?s)--[a-zA-Z0-9]+(=.*)?")) {
        throw unknown(argument, "");
      }
    }
  }

  static BeamOptions parse(String runner, List<String> arguments) {
    PipelineOptions options =
        create(Stream.concat(arguments.stream(), Stream.of("--runner=" + runner)).toList());
    Set<String> named =
        arguments.stream()
            .map(argument -> argument.substring(2).split("=", 2)[0])
            .collect(Collectors.toSet());
    for (Engine engine : ServiceLoader.load(Engine.class)) {
      if (engine.runner().equals(options.getRunner().getSimpleName())) {
        engine.tune(options, named);
        return new BeamOptions(options, engine.isEmbedded(options));
      }
    }
    return new BeamOptions(options, false);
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
      Matcher missing =
          Pattern.compile("missing a property named '\\w+'\\.( Did you mean.*)?").matcher(why);
      throw missing.find()
          ? unknown(arguments.get(0), Objects.requireNonNullElse(missing.group(1), ""))
          : new BadRequestException(String.join(" ", arguments) + ": " + why);
    }
  }

  private static BadRequestException unknown(String option, String hint) {
    return new BadRequestException(
        "unknown option '" + option + "'; --help lists the options." + hint);
  }
}
