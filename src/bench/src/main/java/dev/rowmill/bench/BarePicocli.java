package dev.rowmill.bench;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The least that a picocli program can do: the yardstick for start-up. */
@Command(name = "bare", mixinStandardHelpOptions = true)
public final class BarePicocli implements Runnable {
  @Option(names = "-r")
  private long rows;

  public static void main(String[] args) {
    System.exit(new CommandLine(new BarePicocli()).execute(args));
  }

  @Override
  public void run() {
    System.out.println(rows);
  }
}
