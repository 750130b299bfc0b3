package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.format.Text;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.folder.Tally;
import dev.rowmill.internal.generate.Resources;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.input.FileStore;
import dev.rowmill.internal.input.InputWatch;
import dev.rowmill.internal.input.Location;
import dev.rowmill.internal.mapping.MappingTable;
import dev.rowmill.internal.write.OrderedStream;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** Writes one ordered stream to standard output or a file, on all cores and with no runner. */
final class StreamOutput {
  /** The reader has left, as {@code head} does. */
  static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final String output;
  private final Location location;
  private final AtomicReference<Tally> written = new AtomicReference<>(new Tally(0, 0));

  /** {@code output} is a path, or "-" for standard output. */
  StreamOutput(String output, Locator locator) {
    this.output = output;
    location = locator.locate(output.equals("-") ? "/dev/stdout" : output);
  }

  /** With colspecs an existing file is replaced in any case, as Pig's DataGenerator does it. */
  Outcome write(Request request, boolean overwrite, List<MappingTable> tables) throws IOException {
    if (request.selections().size() > 1 && !request.format().isScript()) {
      throw new BadRequestException(
          "one stream holds one table; choose one of "
              + request.selections().stream()
                  .map(Selection::tableName)
                  .collect(Collectors.joining(", "))
              + " with --table, or name a folder with -f");
    }
    request.checkFormat();
    request.guardInputsFrom(location);
    if (request.fromSpec() && !overwrite && isExistingFile()) {
      throw new BadRequestException("'" + output + "' exists; add --overwrite to replace it");
    }
    FreeSpace.check(location, request, (selection, format) -> 1);
    InputWatch inputs = new InputWatch(request.files());
    boolean standard = output.equals("-");
    String place = standard ? "standard output" : output;
    boolean rowsOnTerminal = standard && Boolean.getBoolean("rowmill.terminal.stdout");
    if (rowsOnTerminal && !(request.format() instanceof Text)) {
      throw new BadRequestException(
          "this format is not for a terminal; name a file with -f, or use a pipe");
    }
    try (Destination destination =
            standard ? Destination.standardOutput() : Destination.file(output, location);
        ProgressDisplay unused =
            new ProgressDisplay(
                !rowsOnTerminal, Selection.rowsOf(request.selections()), written::get)) {
      Resources resources = Resources.holding(tables);
      OrderedStream.write(
          request.selections().stream()
              .map(selection -> new TableGenerator(selection, resources))
              .toList(),
          request.format(),
          Runtime.getRuntime().availableProcessors(),
          counting(ByteSink.to(destination.channel())));
      inputs.check();
      destination.finish();
    } catch (IOException | UncheckedIOException e) {
      throw isClosedPipe(e)
          ? new ClosedPipeException()
          : new Failures.WriteException("cannot write " + place + ": " + Failures.reason(e), e);
    }
    return new Outcome(requireNonNull(written.get()), place, request.seed());
  }

  private boolean isExistingFile() throws IOException {
    return location.isLocal()
        ? LocalFile.wouldReplace(location.localPath())
        : FileStore.of(location.text()).status(location.text()).isPresent();
  }

  private ByteSink counting(ByteSink sink) {
    return (bytes, rows) -> {
      Tally before = requireNonNull(written.get());
      Tally after = new Tally(before.rows() + rows, before.bytes() + bytes.remaining());
      sink.accept(bytes, rows);
      written.set(after);
    };
  }

  /** Java reports EPIPE only as text in the user's language, so provoke one to compare with. */
  static boolean isClosedPipe(Exception failure) throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      sink.write(ByteBuffer.allocate(1));
      return false;
    } catch (IOException closedPipe) {
      return Objects.equals(closedPipe.getMessage(), failure.getMessage());
    }
  }
}
