package dev.rowmill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.storage.Location;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The directory, standard input and standard output of a run. Tests give it others than the
 * process's.
 */
public record Console(Path directory, InputStream in, WritableByteChannel out) {
  /** The reader has left, as {@code head} does. */
  static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  static Console ofProcess() {
    return new Console(
        Path.of(""), System.in, new FileOutputStream(FileDescriptor.out).getChannel());
  }

  /** The launcher tells, since Java cannot. */
  static boolean isTerminal() {
    return Boolean.getBoolean("rowmill.terminal.stdout");
  }

  /** The width to cut lines to: that of standard output if it is a terminal. */
  static int lineWidth() {
    return isTerminal() ? Integer.getInteger("rowmill.terminal.columns", 80) : Integer.MAX_VALUE;
  }

  /**
   * Java reports EPIPE only as text in the user's language, so this provokes one to compare with.
   */
  static boolean isClosedPipe(Throwable failure) throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      sink.write(ByteBuffer.allocate(1));
      return false;
    } catch (IOException closedPipe) {
      return Objects.equals(closedPipe.getMessage(), failure.getMessage());
    }
  }

  Location parse(String path) {
    return Location.parse(path, directory);
  }

  /** As UTF-8, whatever the locale. */
  void print(String text) throws IOException {
    try {
      ByteSink.to(out).accept(ByteBuffer.wrap(text.getBytes(UTF_8)), 0);
    } catch (IOException e) {
      throw isClosedPipe(e) ? new ClosedPipeException() : e;
    }
  }
}
