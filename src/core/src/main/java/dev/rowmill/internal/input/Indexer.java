package dev.rowmill.internal.input;

import dev.rowmill.internal.literal.Checks;
import dev.rowmill.internal.storage.IoErrors;
import dev.rowmill.internal.storage.Storage;
import dev.rowmill.spec.BadRequestException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Reads files once, on all cores, and cuts them into chunks of whole lines. A chunk's first line
 * number and checksum then let any worker read any line, and notice if the file has changed.
 */
public final class Indexer {
  private static final int MIN_CHUNK_BYTES = 1 << 20;
  private static final int MAX_CHUNK_BYTES = 16 << 20;

  /** Chunks grow with the input, so that the index stays small enough to travel with the job. */
  private static final int WANTED_CHUNKS = 16_384;

  private static final int CHUNKS_PER_SEGMENT = 16;

  /** One thread's share of a file: the lines that start from {@code from} and before {@code to}. */
  private record Segment(Storage.Status file, long from, long to) {}

  private Indexer() {}

  /** For files whose chunks count rows: records, without any header. */
  static List<FileIndex> rows(List<Storage.Status> files, RecordSyntax syntax, int headerFields) {
    return index(files, syntax, headerFields, ChunkCutter.Piece::records);
  }

  /** For a file whose chunks count lines, as messages do, and hold whole records. */
  static FileIndex lines(Storage.Status file, RecordSyntax syntax) {
    return index(List.of(file), syntax, 0, ChunkCutter.Piece::lines).get(0);
  }

  private static List<FileIndex> index(
      List<Storage.Status> files,
      RecordSyntax syntax,
      int headerFields,
      ToIntFunction<ChunkCutter.Piece> counted) {
    long total = files.stream().mapToLong(Storage.Status::bytes).sum();
    int chunkBytes =
        (int) Math.max(MIN_CHUNK_BYTES, Math.min(MAX_CHUNK_BYTES, total / WANTED_CHUNKS));
    List<Segment> segments = new ArrayList<>();
    // A list can name a file twice, which is then read twice, as Hadoop does.
    for (Storage.Status file : new LinkedHashSet<>(files)) {
      Decompression.checkIsText(file.location());
      boolean fromItsStart = file.bytes() > 0 && Decompression.isCompressed(file.location());
      long size = (long) chunkBytes * CHUNKS_PER_SEGMENT;
      for (long from = 0; from < (fromItsStart ? 1 : file.bytes()); from += size) {
        segments.add(
            new Segment(
                file, from, fromItsStart ? Long.MAX_VALUE : Math.min(file.bytes(), from + size)));
      }
    }
    List<Optional<List<ChunkCutter.Piece>>> cuts =
        Parallel.map(
            segments.size(),
            i -> {
              try {
                return Optional.of(cut(segments.get(i), chunkBytes, syntax, headerFields));
              } catch (BadRequestException e) {
                if (segments.get(i).from() == 0 || syntax.separator().isEmpty()) {
                  throw e;
                }
                return Optional.empty();
              }
            });
    Map<Storage.Status, List<ChunkCutter.Piece>> byFile = new HashMap<>();
    Set<Storage.Status> miscut = new HashSet<>();
    for (int i = 0; i < segments.size(); i++) {
      List<ChunkCutter.Piece> pieces =
          byFile.computeIfAbsent(segments.get(i).file(), unused -> new ArrayList<>());
      if (cuts.get(i).isEmpty()
          || (segments.get(i).from() > 0 && !goesOn(pieces, cuts.get(i).get()))) {
        miscut.add(segments.get(i).file());
      } else {
        pieces.addAll(cuts.get(i).get());
      }
    }
    // A segment has started inside quotes, which only a reader from the file's start can know.
    return Parallel.map(
        files.size(),
        i ->
            number(
                files.get(i),
                miscut.contains(files.get(i))
                    ? cut(
                        new Segment(files.get(i), 0, Long.MAX_VALUE),
                        chunkBytes,
                        syntax,
                        headerFields)
                    : byFile.getOrDefault(files.get(i), List.of()),
                counted));
  }

  private static boolean goesOn(List<ChunkCutter.Piece> earlier, List<ChunkCutter.Piece> later) {
    if (earlier.isEmpty() || later.isEmpty()) {
      return later.isEmpty();
    }
    ChunkCutter.Piece last = earlier.get(earlier.size() - 1);
    return last.offset() + last.length() == later.get(0).offset();
  }

  private static List<ChunkCutter.Piece> cut(
      Segment segment, int chunkBytes, RecordSyntax syntax, int headerFields) {
    String location = segment.file().location();
    // From one byte earlier, which tells whether a line starts here.
    long start = Math.max(0, segment.from() - 1);
    try (InputStream in = Decompression.open(location, start)) {
      return new ChunkCutter(in, start, syntax).cut(segment.to(), chunkBytes, headerFields);
    } catch (IOException e) {
      throw IoErrors.cannotRead(
          location, e instanceof EOFException ? new IOException("it is cut short") : e);
    } catch (BadRequestException e) {
      throw Checks.in(e, location);
    }
  }

  private static FileIndex number(
      Storage.Status file,
      List<ChunkCutter.Piece> pieces,
      ToIntFunction<ChunkCutter.Piece> counted) {
    List<FileIndex.Chunk> chunks = new ArrayList<>();
    long lines = 0;
    int longest = 0;
    for (ChunkCutter.Piece piece : pieces) {
      chunks.add(new FileIndex.Chunk(piece.offset(), piece.length(), lines, piece.crc32c()));
      lines += counted.applyAsInt(piece);
      longest = Math.max(longest, piece.longestRecord());
    }
    return new FileIndex(file.location(), file.bytes(), lines, longest, chunks);
  }
}
