package dev.rowmill.internal.parquet;

import dev.rowmill.internal.batch.DictionaryVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.encode.ByteBuilder;
import dev.rowmill.internal.encode.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Makes the pages of one leaf in one row group, with a dictionary, or else plain or as deltas. */
final class ChunkWriter {
  private final ParquetSchema.Leaf leaf;
  private final Vector vector;
  private final Type physical;
  private final PageWriter pages;
  private final long groupRows;
  private final Levels levels;

  /** The values of the page at hand; or, with a dictionary, its entries. */
  private final PlainValues values;

  private final @Nullable ChunkDictionary dictionary;
  private final Ints ids;
  private final Buffers buffers;

  /** Each in a buffer of its own, since one for all would be copied whenever it grew. */
  private final List<ByteBuilder> dataPages = new ArrayList<>();

  private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
  private long rows;
  private long entries;
  private long present;
  private long uncompressedBytes;
  private boolean givenUp;

  ChunkWriter(ParquetSchema.Leaf leaf, Buffers buffers, long groupRows, boolean withDictionary) {
    ids = buffers.ints();
    this.buffers = buffers;
    this.leaf = leaf;
    pages = buffers.pageWriter();
    this.groupRows = groupRows;
    vector = leaf.vectors().get(leaf.vectors().size() - 1);
    physical = ParquetSchema.physical(leaf.type());
    levels = new Levels(leaf.vectors(), buffers);
    values = new PlainValues(leaf.type(), buffers.bytes());
    // Wide values seldom repeat unless they come from keys, and booleans have no dictionary.
    boolean possible =
        physical != Type.BOOLEAN
            && (vector instanceof DictionaryVector || physical != Type.FIXED_LEN_BYTE_ARRAY);
    dictionary =
        withDictionary && possible ? new ChunkDictionary(vector, values, buffers, groupRows) : null;
  }

  /** Whether its dictionary turned out not to pay, so that the chunk must be made again. */
  boolean hasGivenUp() {
    return givenUp;
  }

  /** Adds the rows that the batch holds. */
  void add(int count) {
    Ints cells = levels.add(count);
    givenUp =
        dictionary != null
            && rows == 0
            && holdsIntegers()
            && !dictionary.rivalsDeltas(cells.array(), cells.size());
    if (givenUp) {
      return;
    }
    rows += count;
    present += cells.size();
    if (dictionary != null) {
      dictionary.add(cells.array(), cells.size(), ids);
    } else {
      values.add((ScalarVector) vector, cells.array(), cells.size());
    }
  }

  void endPage() {
    givenUp = dictionary != null && !dictionary.mayPay((double) rows / groupRows);
    if (givenUp) {
      return;
    }
    ByteBuilder page = pages.start();
    int count = levels.writeTo(page);
    Encoding encoding = writeValues(page);
    pagesByEncoding.merge(encoding, 1, Integer::sum);
    ids.setSize(0);
    entries += count;
    dataPages.add(buffers.page());
    uncompressedBytes +=
        pages.write(
            new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(
                    new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
            page,
            dataPages.get(dataPages.size() - 1));
  }

  /** Hands on the chunk, which starts at that offset. */
  ColumnMetaData writeTo(ByteSink sink, long offset) throws IOException {

    List<PageEncodingStats> encodings = new ArrayList<>();
    long dictionaryBytes = 0;
    if (dictionary != null) {
      ByteBuilder header = buffers.page();
      ByteBuilder content =
          pages.compress(
              new PageHeader()
                  .setType(PageType.DICTIONARY_PAGE)
                  .setDictionary_page_header(
                      new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN)),
              values.bytes(),
              header);
      uncompressedBytes += header.size() + values.bytes().size();
      dictionaryBytes = (long) header.size() + content.size();
      sink.accept(header.buffer(), 0);
      sink.accept(content.buffer(), 0);
      encodings.add(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
    }
    for (ByteBuilder page : dataPages) {
      sink.accept(page.buffer(), 0);
    }
    // Only from these does a reader know that no page falls back, so that it can prune by entries.
    pagesByEncoding.forEach(
        (encoding, count) ->
            encodings.add(new PageEncodingStats(PageType.DATA_PAGE, encoding, count)));
    ColumnMetaData column =
        new ColumnMetaData(
                physical,
                Stream.concat(
                        Stream.of(Encoding.RLE),
                        encodings.stream().map(PageEncodingStats::getEncoding))
                    .toList(),
                leaf.path(),
                pages.codec(),
                entries,
                uncompressedBytes,
                dictionaryBytes + dataPages.stream().mapToLong(ByteBuilder::size).sum(),
                offset + dictionaryBytes)
            .setEncoding_stats(encodings)
            .setStatistics(values.statistics(entries - present));
    return dictionary == null ? column : column.setDictionary_page_offset(offset);
  }

  private boolean holdsIntegers() {
    return physical == Type.INT32 || physical == Type.INT64;
  }

  private Encoding writeValues(ByteBuilder page) {
    if (dictionary != null) {
      int bits = Math.max(1, Ints.bitsFor(dictionary.size() - 1));
      page.write(bits);
      ids.writeRun(bits, page);
      return Encoding.RLE_DICTIONARY;
    }
    ByteBuilder plain = values.bytes();
    Encoding encoding = Encoding.PLAIN;
    if (physical == Type.BOOLEAN) {
      int[] bits = ids.reserve(plain.size());
      byte[] truths = plain.array();
      for (int i = 0; i < plain.size(); i++) {
        bits[i] = truths[i];
      }
      ids.setSize(plain.size());
      ids.writePacked(1, page);
    } else if (holdsIntegers() && new Deltas(plain, values.width()).writeIfSmaller(page)) {
      encoding = Encoding.DELTA_BINARY_PACKED;
    } else {
      page.write(plain.array(), 0, plain.size());
    }
    plain.setSize(0);
    return encoding;
  }
}
