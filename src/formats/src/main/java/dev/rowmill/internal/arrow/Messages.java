package dev.rowmill.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.encode.ByteBuilder;
import java.nio.ByteBuffer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MetadataVersion;

/** The frame of an IPC message: a mark, a length, and metadata that ends at a whole word. */
final class Messages {
  private static final int CONTINUATION = -1;

  private Messages() {}

  /** Appends a message whose header the builder holds. Its body must follow. */
  static void write(
      FlatBufferBuilder flat, byte type, int header, long bodyBytes, ByteBuilder out) {
    flat.finish(Message.createMessage(flat, MetadataVersion.V5, type, header, bodyBytes, 0));
    ByteBuffer metadata = flat.dataBuffer();
    out.writeInt(CONTINUATION);
    out.writeInt(Words.roundUp(metadata.remaining()));
    out.write(metadata, metadata.remaining());
    pad(out);
  }

  static void writeEnd(ByteBuilder out) {
    out.writeInt(CONTINUATION);
    out.writeInt(0);
  }

  /** Appends zeros up to a whole word. */
  static void pad(ByteBuilder out) {
    Words.put(out.reserve(Long.BYTES), out.size(), 0);
    out.setSize(Words.roundUp(out.size()));
  }
}
