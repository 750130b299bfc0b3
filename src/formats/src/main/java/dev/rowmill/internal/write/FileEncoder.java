package dev.rowmill.internal.write;

import static java.util.Objects.requireNonNull;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.BlockEncoder;
import dev.rowmill.internal.encode.BlockLog;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.encode.Container;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.spec.RowRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes any range of a table's rows as a whole file, in constant memory. Not thread-safe. */
public final class FileEncoder {
  private final TableGenerator generator;
  private final Container container;
  private final BlockEncoder encoder;
  private final boolean hasGivenBlockSize;

  public FileEncoder(TableGenerator generator, FormatSettings format) {
    this.generator = generator;
    container = format.container();
    hasGivenBlockSize = format.rowGroupBytes() > 0;
    encoder = container.blocks(generator);
  }

  /** Writes the tables one after another, as one stream. */
  public static void writeStream(
      List<TableGenerator> tables, FormatSettings format, int threads, ByteSink sink)
      throws IOException {
    List<TableSlice> slices = tables.stream().map(TableGenerator::slice).toList();
    sink.accept(ByteBuffer.wrap(format.container().prologue(slices)), 0);
    Map<Integer, List<TableGenerator>> byRank =
        tables.stream()
            .collect(
                Collectors.groupingBy(
                    table -> format.container().rankOf(table.slice()),
                    TreeMap::new,
                    Collectors.toList()));
    for (TableGenerator table : byRank.values().stream().flatMap(List::stream).toList()) {
      new FileEncoder(table, format).writeFile(table.positions(), threads, sink);
    }
    sink.accept(ByteBuffer.wrap(format.container().epilogue(slices)), 0);
  }

  /**
   * Hands the file to the sink, a few rows at a time and from one thread at a time, and returns its
   * size. The bytes are the same on any number of threads.
   */
  public long writeFile(RowRange rows, int threads, ByteSink sink) throws IOException {
    return writeFile(
        sink,
        file ->
            OrderedStream.write(
                rows, blockRows(rows), encoder, () -> container.blocks(generator), threads, file));
  }

  /** Writes a file's blocks. */
  interface Body {
    void writeTo(BlockLog file) throws IOException;
  }

  long writeFile(ByteSink sink, Body body) throws IOException {
    try (generator) {
      BlockLog file = new BlockLog(sink);
      file.accept(ByteBuffer.wrap(container.header(generator.slice())), 0);
      body.writeTo(file);
      file.accept(ByteBuffer.wrap(container.footer(generator.slice(), file)), 0);
      return file.bytes();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /**
   * The rows of each block of a file, such that the last is about as long as the others, unless
   * their size is given.
   */
  long blockRows(RowRange file) throws IOException {
    if (file.count() <= 1) {
      return 1;
    }
    if (hasGivenBlockSize) {
      return encoder.blockRows(file);
    }
    long blocks = (file.count() - 1) / encoder.blockRows(file) + 1;
    return (file.count() - 1) / blocks + 1;
  }

  BlockEncoder blocks() {
    return encoder;
  }
}
