package dev.rowmill.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the script with which Bash completes Rowmill's arguments. The build runs it. */
public final class Completion {
  private Completion() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException {
    CommandLine rowmill = new CommandLine(new GenerateCommand());
    new TreeMap<>(Main.COMMANDS)
        .forEach((name, command) -> rowmill.addSubcommand(name, command.get()));
    Files.writeString(Path.of(args[0]), AutoComplete.bash("rowmill", rowmill));
  }
}
