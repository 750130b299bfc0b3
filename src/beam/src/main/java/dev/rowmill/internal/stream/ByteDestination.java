package dev.rowmill.internal.stream;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.job.Job;
import dev.rowmill.internal.job.StreamSink;
import dev.rowmill.internal.job.Totals;
import dev.rowmill.internal.write.FormatSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/** Standard output, a pipe, or a file that grows while it is read. */
public record ByteDestination(StreamSink sink) implements Destination {
  @Override
  public void check(Job job) throws IOException {
    sink.checkInPlace(job);
  }

  @Override
  public Outlet open(FormatSettings format, int shard, int shards) throws IOException {
    return new ByteOutlet(sink.openInPlace(), format.container());
  }

  private static final class ByteOutlet implements Outlet {
    private final WritableByteChannel channel;
    private final Container container;
    private final BlockLog file;
    private volatile Totals sent = Totals.NONE;
    private @Nullable TableSlice written;

    ByteOutlet(WritableByteChannel channel, Container container) {
      this.channel = channel;
      this.container = container;
      file = new BlockLog(ByteSink.to(channel));
    }

    @Override
    public TableWriter writerOf(TableGenerator table) throws IOException {
      BlockEncoder encoder = container.blocks(table);
      written = table.slice();
      file.accept(ByteBuffer.wrap(container.header(table.slice())), 0);
      return positions -> {
        encoder.encode(positions, file);
        sent = new Totals(file.rows(), file.bytes());
      };
    }

    @Override
    public void finish() throws IOException {
      if (written != null) {
        file.accept(ByteBuffer.wrap(container.footer(written, file)), 0);
      }
    }

    @Override
    public Totals sent() {
      return sent;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
