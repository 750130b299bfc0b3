package dev.rowmill.internal.parquet;

import dev.rowmill.internal.encode.ByteBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;

/**
 * The bounds and places of a column chunk's pages, by which readers skip those that a filter rules
 * out.
 */
final class PageIndex {
  /** Longer bounds would swell the index, and prune little. */
  private static final int MAX_BOUND_BYTES = 128;

  private final ColumnIndex bounds =
      new ColumnIndex(
          new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), BoundaryOrder.UNORDERED);
  private final List<PageLocation> places = new ArrayList<>();
  private boolean hasBounds = true;
  private long pageBytes;

  void add(long firstRow, int bytes, ValueBounds values, long nulls) {
    places.add(new PageLocation(pageBytes, bytes, firstRow));
    pageBytes += bytes;
    hasBounds &= values.fit(MAX_BOUND_BYTES);
    if (hasBounds) {
      bounds.addToNull_pages(values.isEmpty());
      bounds.addToMin_values(ByteBuffer.wrap(values.min()));
      bounds.addToMax_values(ByteBuffer.wrap(values.max()));
      bounds.addToNull_counts(nulls);
    }
  }

  /**
   * Appends the index to a block's note, and gives the chunk the lengths that it has there. A lone
   * page needs none.
   */
  void note(ColumnChunk chunk, ByteBuilder note) throws IOException {
    if (places.size() == 1) {
      return;
    }
    int start = note.size();
    if (hasBounds) {
      Util.writeColumnIndex(bounds, note);
      chunk.setColumn_index_length(note.size() - start);
    }
    Util.writeOffsetIndex(new OffsetIndex(places), note);
    chunk.setOffset_index_length(0);
  }

  /**
   * Appends a row group's index from its note, and has the chunks point to it. The bounds lie
   * together, and so do the places.
   *
   * @param offset where {@code out} starts in the file
   */
  static void copy(InputStream note, List<ColumnChunk> chunks, ByteBuilder out, long offset)
      throws IOException {
    Deque<OffsetIndex> places = new ArrayDeque<>();
    List<ColumnChunk> indexed =
        chunks.stream().filter(ColumnChunk::isSetOffset_index_length).toList();
    for (ColumnChunk chunk : indexed) {
      if (chunk.isSetColumn_index_length()) {
        chunk.setColumn_index_offset(offset + out.size());
        out.write(note.readNBytes(chunk.getColumn_index_length()));
      }
      places.add(Util.readOffsetIndex(note));
    }
    for (ColumnChunk chunk : indexed) {
      OffsetIndex index = places.remove();
      long firstPage = chunk.getMeta_data().getData_page_offset();
      index.getPage_locations().forEach(page -> page.setOffset(firstPage + page.getOffset()));
      int start = out.size();
      Util.writeOffsetIndex(index, out);
      chunk.setOffset_index_offset(offset + start).setOffset_index_length(out.size() - start);
    }
  }
}
