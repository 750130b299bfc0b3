package dev.rowmill.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rowmill.internal.bind.TableSlice;
import dev.rowmill.internal.encode.ByteSink;
import dev.rowmill.internal.generate.Batch;
import dev.rowmill.internal.generate.TableGenerator;
import dev.rowmill.internal.write.FileEncoder;
import dev.rowmill.internal.write.FormatSettings;
import dev.rowmill.internal.write.SizeEstimate;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.RowRange;
import dev.rowmill.spec.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PigTextTest {
  private static final String PAGE_VIEWS =
      "s:20:1600000:z:7 i:1:2:u:0 i:1:20:z:0 s:10:1800000:z:20 l:1:1000000:z:0 l:1:86400:z:0 d:1:100000:z:5 m:10:1:z:0 bm:10:1:z:20";

  @Test
  void randomTablesReadAsTheirValuesWrittenPlainly() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 150; trial++) {
      String colspecs =
          Stream.generate(() -> randomColspec(random))
              .limit(1 + random.nextInt(6))
              .collect(Collectors.joining(" "));
      String separator = List.of("\u0001", ",", "§", "😀").get(random.nextInt(4));
      Selection selection = select(trial, 1 + random.nextInt(1500), colspecs);
      assertThat(new String(encode(selection, new PigText(separator), selection.rows()), UTF_8))
          .as(colspecs)
          .isEqualTo(plainText(selection, separator));
    }
  }

  @Test
  void anyRangeIsThatSliceOfTheWhole() throws IOException {
    Selection selection = select(2, 3000, "l:1:1e12:z:5 s:9:500:u:10 bf:1:99:z:20");
    List<String> lines =
        new String(encode(selection, PigText.DEFAULT, selection.rows()), UTF_8).lines().toList();
    Random random = new Random(2);
    for (int trial = 0; trial < 50; trial++) {
      int from = random.nextInt(3000);
      int to = from + random.nextInt(3001 - from);
      assertThat(
              new String(encode(selection, PigText.DEFAULT, new RowRange(from, to)), UTF_8)
                  .lines()
                  .toList())
          .isEqualTo(lines.subList(from, to));
    }
  }

  @Test
  void valuesAreTheGoldenOnes() throws IOException {
    Selection selection =
        select(
            42,
            Long.MAX_VALUE,
            "i:1:1000:u:10 l:1:1e15:z:10 f:1:50:u:10 d:1:1e9:z:10 s:8:1e6:z:10 bi:1:99:z:30 m:2:1:u:60");
    try (InputStream golden = PigTextTest.class.getResourceAsStream("/golden/every-type.txt")) {
      String head = new String(encode(selection, new PigText("|"), new RowRange(0, 12)), UTF_8);
      String tail =
          new String(
              encode(selection, new PigText("|"), new RowRange(Long.MAX_VALUE - 4, Long.MAX_VALUE)),
              UTF_8);
      assertThat(
              (head + tail).replace("\u0002", "^B").replace("\u0003", "^C").replace("\u0004", "^D"))
          .isEqualTo(new String(golden.readAllBytes(), UTF_8));
    }
    CRC32C checksum = new CRC32C();
    checksum.update(
        encode(select(42, 20_000, PAGE_VIEWS), PigText.DEFAULT, new RowRange(0, 20_000)));
    assertThat(Long.toHexString(checksum.getValue())).isEqualTo("4c0dfe48");
  }

  /** Pig's own page_views keeps 70% of its size. */
  @Test
  void pageViewsCompressesLikeTheOriginal() throws IOException {
    byte[] text = encode(select(1, 3000, PAGE_VIEWS), PigText.DEFAULT, new RowRange(0, 3000));
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(compressed)) {
      gzip.write(text);
    }
    assertThat((double) compressed.size() / text.length).isCloseTo(0.70, within(0.05));
  }

  @Test
  void theEstimateIsNearTheRealSize() throws IOException {
    Selection selection = select(1, 30_000, PAGE_VIEWS);
    assertThat(
            SizeEstimate.rowBytes(TableSlice.of(selection), FormatSettings.of(PigText.DEFAULT))
                * 30_000
                / encode(selection, PigText.DEFAULT, selection.rows()).length)
        .isCloseTo(1, within(0.03));
  }

  /** Whatever really occurs in the values must be refused, and what cannot must not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "i:1:99:u:0",
        "f:1:99:u:0",
        "s:9:999:u:0",
        "m:5:1:u:0",
        "bl:1:99:u:0",
        "bd:1:99:u:0",
        "bbm:3:1:u:0"
      })
  void refusesExactlyTheSeparatorsThatValuesCanHold(String colspec) throws IOException {
    Selection selection = select(1, 500, colspec);
    String values = new String(encode(selection, PigText.DEFAULT, selection.rows()), UTF_8);
    for (char separator = 0; separator < 128; separator++) {
      boolean refused = false;
      try {
        FormatSettings.of(new PigText(String.valueOf(separator))).check(TableSlice.of(selection));
      } catch (BadRequestException e) {
        refused = true;
      }
      assertThat(refused)
          .as("separator %d", (int) separator)
          .isEqualTo(values.indexOf(separator) >= 0 || separator == '\r');
    }
  }

  private static String randomColspec(Random random) {
    char type = "ilfdsm".charAt(random.nextInt(6));
    int size = random.nextInt(5) == 0 ? 1 + random.nextInt(90) : 1 + random.nextInt(26);
    double most =
        switch (type) {
          case 'i' -> 2e9;
          case 'f' -> 3e7;
          case 'd' -> 4e15;
          case 's' -> Math.min(9e18, Math.pow(52, size));
          default -> 9e18;
        };
    String bags = "b".repeat(random.nextInt(4) > 0 ? 0 : type == 'm' ? 1 : 1 + random.nextInt(2));
    return bags
        + type
        + ":"
        + size
        + ":"
        + (long) Math.pow(most, random.nextDouble())
        + (random.nextBoolean() ? ":u:" : ":z:")
        + random.nextInt(3) * 20;
  }

  private static String plainText(Selection selection, String separator) {
    Batch batch = TableGenerator.of(selection).newBatch();
    StringBuilder text = new StringBuilder();
    for (long row = 0; row < selection.rows().to(); ) {
      int count = batch.fill(row, selection.rows().to());
      for (int i = 0; i < count; i++) {
        int index = i;
        text.append(
            batch.vectors().stream()
                .map(vector -> plain(vector.get(index)))
                .collect(Collectors.joining(separator, "", "\n")));
      }
      row += count;
    }
    return text.toString();
  }

  private static String plain(Object value) {
    if (value instanceof List<?> bag) {
      return bag.stream()
          .map(element -> letter(element) + plain(element))
          .collect(Collectors.joining("\u0002"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + "\u0004" + entry.getValue())
          .collect(Collectors.joining("\u0003"));
    }
    if (value instanceof Float || value instanceof Double) {
      return new BigDecimal(((Number) value).doubleValue())
          .setScale(value instanceof Float ? 1 : 6, RoundingMode.HALF_EVEN)
          .toPlainString();
    }
    return Objects.toString(value, "");
  }

  private static char letter(Object value) {
    return value instanceof List
        ? 'b'
        : value instanceof Map
            ? 'm'
            : Character.toLowerCase(value.getClass().getSimpleName().charAt(0));
  }

  private static Selection select(long seed, long rows, String colspecs) {
    return Selection.of(Colspecs.parse(seed, rows, List.of(colspecs.split(" "))), Colspecs.TABLE);
  }

  private static byte[] encode(Selection selection, Format format, RowRange rows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new FileEncoder(TableGenerator.of(selection), FormatSettings.of(format))
        .writeFile(rows, 1, ByteSink.to(Channels.newChannel(out)));
    return out.toByteArray();
  }
}
