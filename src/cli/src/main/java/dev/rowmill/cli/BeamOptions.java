package dev.rowmill.cli;

import dev.rowmill.spec.BadRequestException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
    List<String> all = new ArrayList<>(arguments);
    all.add("--runner=" + runner);
    PipelineOptions options;
    try {
      options = PipelineOptionsFactory.fromArgs(all.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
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

  private static BadRequestException refusal(String beamMessage) {
    Matcher missing =
        Pattern.compile("missing a property named '(\\w+)'\\.( Did you mean.*)?")
            .matcher(beamMessage);
    if (missing.find()) {
      return unknown("--" + missing.group(1), Objects.requireNonNullElse(missing.group(2), ""));
    }
    return new BadRequestException(beamMessage.lines().findFirst().orElse(beamMessage));
  }

  private static BadRequestException unknown(String option, String hint) {
    return new BadRequestException(
        "unknown option '" + option + "'; --help lists the options." + hint);
  }
}
