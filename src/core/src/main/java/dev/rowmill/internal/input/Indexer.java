package dev.rowmill.internal.input;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.TextFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
  private record Segment(FileStore.Status file, long from, long to) {}

  private Indexer() {}

  public static List<TextFile> index(List<FileStore.Status> files) {
    return index(files, null);
  }

  /** Reads an indexed file, and refuses it unless it is as it was. */
  public static void checkUnchanged(TextFile file) {
    String location = file.location();
    try (ChunkReader reader = new ChunkReader(Map.of())) {
      if (FileStore.of(location)
          .status(location)
          .filter(now -> now.bytes() == file.bytes())
          .isEmpty()) {
        throw new BadRequestException("the input " + location + " is missing, or has changed");
      }
      Lines lines = new Lines();
      for (TextFile.Chunk chunk : file.chunks()) {
        reader.read(file, chunk, lines);
      }
    } catch (InputChangedException e) {
      throw new BadRequestException("the input " + location + " has changed");
    } catch (IOException e) {
      throw Reasons.cannotRead(location, e);
    }
  }

  /** With the separator of CSV, chunks hold whole records, whose quoted fields can span lines. */
  static List<TextFile> index(List<FileStore.Status> files, @Nullable Character csvSeparator) {
    long total = files.stream().mapToLong(FileStore.Status::bytes).sum();
    int chunkBytes =
        (int) Math.max(MIN_CHUNK_BYTES, Math.min(MAX_CHUNK_BYTES, total / WANTED_CHUNKS));
    List<Segment> segments = new ArrayList<>();
    for (FileStore.Status file : files) {
      Decompression.checkIsText(file.location());
      boolean fromItsStart =
          file.bytes() > 0 && (csvSeparator != null || Decompression.isCompressed(file.location()));
      long size = (long) chunkBytes * CHUNKS_PER_SEGMENT;
      for (long from = 0; from < (fromItsStart ? 1 : file.bytes()); from += size) {
        segments.add(
            new Segment(
                file, from, fromItsStart ? Long.MAX_VALUE : Math.min(file.bytes(), from + size)));
      }
    }
    List<List<ChunkCutter.Piece>> pieces =
        Parallel.map(segments.size(), i -> cut(segments.get(i), chunkBytes, csvSeparator));
    Map<FileStore.Status, List<ChunkCutter.Piece>> byFile = new HashMap<>();
    for (int i = 0; i < segments.size(); i++) {
      byFile
          .computeIfAbsent(segments.get(i).file(), unused -> new ArrayList<>())
          .addAll(pieces.get(i));
    }
    return files.stream().map(file -> number(file, byFile.getOrDefault(file, List.of()))).toList();
  }

  private static List<ChunkCutter.Piece> cut(
      Segment segment, int chunkBytes, @Nullable Character csvSeparator) {
    String location = segment.file().location();
    // From one byte earlier, which tells whether a line starts here.
    long start = Math.max(0, segment.from() - 1);
    try (InputStream in = Decompression.open(location, start)) {
      return new ChunkCutter(in, start, csvSeparator).cut(segment.to(), chunkBytes);
    } catch (IOException e) {
      throw Reasons.cannotRead(
          location, e instanceof EOFException ? new IOException("it is cut short") : e);
    } catch (BadRequestException e) {
      throw e.in(location);
    }
  }

  private static TextFile number(FileStore.Status file, List<ChunkCutter.Piece> pieces) {
    List<TextFile.Chunk> chunks = new ArrayList<>();
    long lines = 0;
    int longest = 0;
    for (ChunkCutter.Piece piece : pieces) {
      chunks.add(new TextFile.Chunk(piece.offset(), piece.length(), lines, piece.crc32c()));
      lines += piece.lines();
      longest = Math.max(longest, piece.longestLine());
    }
    return new TextFile(file.location(), file.bytes(), lines, longest, chunks);
  }
}
