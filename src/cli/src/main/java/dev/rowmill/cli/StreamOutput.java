package dev.rowmill.cli;

import static java.util.Objects.requireNonNull;

import dev.rowmill.folder.FolderRun;
import dev.rowmill.format.ByteSink;
import dev.rowmill.format.Format;
import dev.rowmill.format.OrderedStream;
import dev.rowmill.generate.TableGenerator;
import dev.rowmill.mapping.MappingTable;
import dev.rowmill.spec.Selection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Writes one ordered stream to standard output or a file, on all cores and with no runner. */
final class StreamOutput {
  /** The reader has left, as {@code head} does. */
  static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final String output;
  private final AtomicReference<FolderRun.Tally> written =
      new AtomicReference<>(new FolderRun.Tally(0, 0));

  /** {@code output} is a path, or "-" for standard output. */
  StreamOutput(String output) {
    this.output = output;
  }

  Outcome write(Selection selection, Format format, List<MappingTable> tables) throws IOException {
    boolean standard = output.equals("-");
    String place = standard ? "standard output" : output;
    boolean rowsOnTerminal = standard && Boolean.getBoolean("rowmill.terminal.stdout");
    try (Destination destination =
            standard ? Destination.standardOutput() : Destination.file(output);
        ProgressDisplay unused =
            new ProgressDisplay(!rowsOnTerminal, selection.rows().count(), written::get)) {
      TableGenerator generator = TableGenerator.withLocalTables(selection, tables);
      int threads = Runtime.getRuntime().availableProcessors();
      OrderedStream.write(
          generator,
          format,
          selection.rows(),
          threads,
          counting(ByteSink.to(destination.channel())));
      destination.finish();
    } catch (IOException e) {
      throw isClosedPipe(e)
          ? new ClosedPipeException()
          : new Failures.WriteException("cannot write " + place + ": " + Failures.reason(e), e);
    }
    return new Outcome(requireNonNull(written.get()), place, selection.spec().seed());
  }

  private ByteSink counting(ByteSink sink) {
    return (bytes, rows) -> {
      FolderRun.Tally before = requireNonNull(written.get());
      FolderRun.Tally after =
          new FolderRun.Tally(before.rows() + rows, before.bytes() + bytes.remaining());
      sink.accept(bytes, rows);
      written.set(after);
    };
  }

  /** Java reports EPIPE only as text in the user's language, so provoke one to compare with. */
  private static boolean isClosedPipe(IOException failure) throws IOException {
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
