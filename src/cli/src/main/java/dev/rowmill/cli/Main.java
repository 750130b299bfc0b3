package dev.rowmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.plan.Version;
import dev.rowmill.spec.BadRequestException;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine;

/** The entry point. Exits with 0 when done, 2 for a wrong request, and 1 for a failure. */
public final class Main {
  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"rowmill " + Version.current()};
    }
  }

  static final Map<String, Supplier<BaseCommand>> COMMANDS =
      Map.of(
          "generate",
          GenerateCommand::new,
          "preview",
          PreviewCommand::new,
          "explain",
          ExplainCommand::new,
          "stats",
          StatsCommand::new,
          "verify",
          VerifyCommand::new,
          "import",
          ImportCommand::new);

  private Main() {}

  public static void main(String[] args) {
    int code = run(args, Console.ofProcess());
    // YARN takes any call of exit for a failure.
    if (code != 0) {
      System.exit(code);
    }
  }

  /** Returns the exit status. */
  public static int run(String[] args, Console console) {
    Supplier<BaseCommand> named = args.length == 0 ? null : COMMANDS.get(args[0]);
    BaseCommand command = named != null ? named.get() : new GenerateCommand();
    command.console = console;
    Function<Throwable, Integer> report = failure -> Failures.report(failure, command.isVerbose());
    CommandLine commandLine =
        new CommandLine(command)
            .setOut(new PrintWriter(Channels.newWriter(console.out(), UTF_8)))
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((failure, unused) -> report.apply(failure))
            .setExecutionExceptionHandler(
                (failure, unusedLine, unusedResult) -> report.apply(failure));
    if (args.length == 0) {
      commandLine.usage(System.err);
      return Failures.BAD_REQUEST;
    }
    try {
      Bundle.checkEngine();
      refuseMissingDash(commandLine, args);
      return commandLine.execute(named != null ? Arrays.copyOfRange(args, 1, args.length) : args);
    } catch (BadRequestException | Error e) {
      return report.apply(e);
    }
  }

  /** Beside Pig's -rows and -seed, -overwrite is an easy slip, and would mean -o verwrite. */
  private static void refuseMissingDash(CommandLine commandLine, String[] args) {
    Set<String> names = commandLine.getCommandSpec().optionsMap().keySet();
    for (String argument : args) {
      String name = argument.split("=", 2)[0];
      if (name.startsWith("-") && !names.contains(name) && names.contains("-" + name)) {
        throw new BadRequestException("unknown option '" + name + "'; did you mean -" + name + "?");
      }
    }
  }
}
