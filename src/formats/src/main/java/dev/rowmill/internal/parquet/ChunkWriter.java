package dev.rowmill.internal.parquet;

import static java.util.Objects.requireNonNull;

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
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * Makes the pages of one leaf in one row group. It starts with a dictionary, and gives that up for
 * the page at hand and all later ones if it does not pay.
 */
final class ChunkWriter {
  /** Longer bounds would swell the footer, and prune little. */
  private static final int MAX_BOUND_BYTES = 1024;

  private final ParquetSchema.Leaf leaf;
  private final Vector vector;
  private final Buffers buffers;
  private final PageWriter pages;
  private final long groupRows;
  private final Levels levels;

  /** The page at hand has either these, or ids. */
  private final PlainValues values;

  private final Ints ids;
  private final ChunkDictionary dictionary;
  private final DictionaryTrial trial;
  private boolean usesDictionary;

  /** For each page, the bounds of the entries that it brought, by the first of their ids. */
  private final NavigableMap<Integer, ValueBounds> entryBounds = new TreeMap<>();

  private int entriesBefore;
  private int leastId = Integer.MAX_VALUE;
  private final long[] keys;
  private final int[] everyCell;

  /** Each in a buffer of its own, since one for all would be copied whenever it grew. */
  private final List<ByteBuilder> dataPages = new ArrayList<>();

  private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
  private final ValueBounds bounds;
  private final PageIndex index = new PageIndex();
  private long rows;
  private long pageFirstRow;
  private int pageValues;
  private long allLevels;
  private long allValues;
  private long uncompressedBytes;

  ChunkWriter(ParquetSchema.Leaf leaf, Buffers buffers, long groupRows) {
    this.leaf = leaf;
    this.buffers = buffers;
    this.groupRows = groupRows;
    pages = buffers.pageWriter();
    vector = leaf.vectors().get(leaf.vectors().size() - 1);
    levels = new Levels(leaf.vectors(), buffers);
    values = new PlainValues(leaf.type(), buffers.bytes());
    ids = buffers.ints();
    dictionary =
        new ChunkDictionary(
            vector, new PlainValues(leaf.type(), buffers.bytes()), buffers, groupRows);
    trial = new DictionaryTrial(dictionary.mostEntries());
    bounds = new ValueBounds(leaf.type());
    keys = new long[vector.capacity()];
    everyCell = buffers.everyCell(vector.capacity());
    // Wide values seldom repeat unless they come from keys, and booleans have no dictionary.
    Type physical = ParquetSchema.physical(leaf.type());
    usesDictionary =
        physical != Type.BOOLEAN
            && (vector instanceof DictionaryVector || physical != Type.FIXED_LEN_BYTE_ARRAY);
  }

  /** Adds the rows that the batch holds. */
  void add(int count) {
    Ints cells = levels.add(count);
    rows += count;
    pageValues += cells.size();
    allValues += cells.size();
    if (usesDictionary && !dictionary.add(cells.array(), cells.size(), ids)) {
      giveUpDictionary();
    }
    if (usesDictionary) {
      return;
    }
    if (vector instanceof DictionaryVector byKey) {
      for (int i = 0; i < cells.size(); i++) {
        keys[i] = byKey.keys()[cells.array()[i]];
      }
      byKey.dictionary().fill(keys, cells.size());
      values.add(byKey.dictionary().vector(), everyCell, cells.size());
    } else {
      values.add((ScalarVector) vector, cells.array(), cells.size());
    }
  }

  /** One of the trial's looks, which come within the first page. */
  void look() {
    if (!usesDictionary || !trial.look(dictionary.size())) {
      return;
    }
    dictionary.expand(ids, ParquetSchema.width(leaf.type()), values.bytes());
    ByteBuilder sample = pages.start();
    Encoding other = PageWriter.encode(leaf.type(), values.bytes(), pageValues, sample);
    values.bytes().setSize(0);
    trial.setRival(other, (double) sample.size() / Math.max(1, pageValues));
    keepDictionaryIfItPays(trial.finalSize((double) rows / groupRows));
  }

  void endPage() {
    if (usesDictionary) {
      keepDictionaryIfItPays(dictionary.size());
    }
    ByteBuilder page = pages.start();
    int count = levels.writeTo(page);
    Encoding encoding = Encoding.RLE_DICTIONARY;
    if (usesDictionary) {
      int bits = Math.max(1, Ints.bitsFor(dictionary.size() - 1));
      page.write(bits);
      ids.writeRun(bits, page);
      noteLeastId();
    } else {
      encoding = PageWriter.encode(leaf.type(), values.bytes(), pageValues, page);
    }
    pagesByEncoding.merge(encoding, 1, Integer::sum);
    ByteBuilder written = buffers.page();
    dataPages.add(written);
    uncompressedBytes +=
        pages.write(
            new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(
                    new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
            page,
            written);
    index.add(pageFirstRow, written.size(), takePageBounds(), count - pageValues);
    allLevels += count;
    pageFirstRow = rows;
    pageValues = 0;
    ids.setSize(0);
    values.bytes().setSize(0);
  }

  /** Hands on the chunk, which starts at that offset, and notes its page index. */
  ColumnChunk writeTo(ByteSink sink, long offset, ByteBuilder indexNote) throws IOException {
    List<PageEncodingStats> encodings = new ArrayList<>();
    long dictionaryBytes = 0;
    if (pagesByEncoding.containsKey(Encoding.RLE_DICTIONARY)) {
      dictionaryBytes = writeDictionary(sink);
      encodings.add(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
    }
    for (ByteBuilder page : dataPages) {
      sink.accept(page.buffer(), 0);
    }
    // Only from these does a reader know that no page falls back, so that it can prune by entries.
    pagesByEncoding.forEach((encoding, count) ->
        encodings.add(new PageEncodingStats(PageType.DATA_PAGE, encoding, count)));
    Statistics statistics = new Statistics().setNull_count(allLevels - allValues);
    if (!bounds.isEmpty() && bounds.fit(MAX_BOUND_BYTES)) {
      statistics.setMin_value(bounds.min()).setMax_value(bounds.max());
    }
    ColumnMetaData column =
        new ColumnMetaData(
                ParquetSchema.physical(leaf.type()),
                Stream.concat(
                        Stream.of(Encoding.RLE),
                        encodings.stream().map(PageEncodingStats::getEncoding))
                    .distinct()
                    .toList(),
                leaf.path(),
                pages.codec(),
                allLevels,
                uncompressedBytes,
                dictionaryBytes + dataPages.stream().mapToLong(ByteBuilder::size).sum(),
                offset + dictionaryBytes)
            .setEncoding_stats(encodings)
            .setStatistics(statistics);
    ColumnChunk chunk =
        new ColumnChunk(0)
            .setMeta_data(dictionaryBytes == 0 ? column : column.setDictionary_page_offset(offset));
    index.note(chunk, indexNote);
    return chunk;
  }

  private long writeDictionary(ByteSink sink) throws IOException {
    ByteBuilder entries = dictionary.entries().bytes();
    ByteBuilder header = buffers.page();
    ByteBuilder content =
        pages.compress(
            new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(
                    new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN)),
            entries,
            header);
    uncompressedBytes += header.size() + entries.size();
    sink.accept(header.buffer(), 0);
    sink.accept(content.buffer(), 0);
    return (long) header.size() + content.size();
  }

  private void keepDictionaryIfItPays(double size) {
    double entryBytes =
        (double) dictionary.entries().bytes().size() / Math.max(1, dictionary.size());
    if (allValues == 0 || !trial.pays(size, entryBytes, (double) allValues / rows * groupRows)) {
      giveUpDictionary();
    }
  }

  private void giveUpDictionary() {
    usesDictionary = false;
    noteLeastId();
    dictionary.expand(ids, ParquetSchema.width(leaf.type()), values.bytes());
  }

  /** Any id that came with the first page is as good as the least. */
  private void noteLeastId() {
    leastId = ids.min(Objects.requireNonNullElse(entryBounds.higherKey(0), entriesBefore));
  }

  /**
   * Ids count up as values first come, so a page's lie among those that came with its least id or
   * later. That is narrow where it matters, in a sorted column.
   */
  private ValueBounds takePageBounds() {
    ValueBounds page = values.takeBounds();
    ValueBounds brought = dictionary.entries().takeBounds();
    if (dictionary.size() > entriesBefore) {
      entryBounds.put(entriesBefore, brought);
      entriesBefore = dictionary.size();
    }
    if (leastId < entriesBefore) {
      entryBounds
          .tailMap(requireNonNull(entryBounds.floorKey(leastId)))
          .values()
          .forEach(page::add);
    }
    leastId = Integer.MAX_VALUE;
    bounds.add(page);
    return page;
  }
}
