package dev.rowmill.internal.avro;

import dev.rowmill.internal.batch.ListVector;
import dev.rowmill.internal.batch.NumberVector;
import dev.rowmill.internal.batch.ScalarVector;
import dev.rowmill.internal.batch.StructVector;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.batch.Vector;
import dev.rowmill.internal.batch.Words;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.ConstantWriter;
import dev.rowmill.internal.text.JoinedWriter;
import dev.rowmill.internal.text.ListWriter;
import dev.rowmill.internal.text.NullTextWriter;
import java.util.List;
import java.util.UUID;
import org.apache.avro.io.BinaryData;

/** Writes cells in Avro's binary encoding. */
public final class AvroCells {
  private static final int MAX_LONG_BYTES = 10;

  /** In a union of null and a type, the zigzag code of each one's index. */
  private static final String NULL_BRANCH = "\0";

  private static final String VALUE_BRANCH = "\2";

  /** The zigzag code of 36, the length of a uuid's text. */
  private static final String UUID_LENGTH = "H";

  private interface Encoding {
    int write(int index, byte[] out, int at);
  }

  private AvroCells() {}

  public static CellWriter orNull(Vector vector) {
    return vector.isNullable()
        ? NullTextWriter.of(JoinedWriter.between(VALUE_BRANCH, writer(vector), ""), NULL_BRANCH)
        : writer(vector);
  }

  /** The writer of cells that are not null. */
  private static CellWriter writer(Vector vector) {
    if (vector instanceof StructVector struct) {
      return new JoinedWriter(
          struct, struct.fields().values().stream().map(AvroCells::orNull).toList());
    }
    if (vector instanceof ListVector list) {
      return collection(list);
    }
    if (vector instanceof TextVector text) {
      CellWriter lengths =
          new Varints(
              text,
              0,
              text.maxLength(),
              (count, spare) -> {
                for (int i = 0; i < count; i++) {
                  spare[i] = text.lengths()[i];
                }
                return spare;
              });
      return new JoinedWriter(text, List.of(lengths, CellWriter.verbatim(text)));
    }
    ScalarVector scalars = (ScalarVector) vector;
    return switch (scalars.type().kind()) {
      case UUID -> JoinedWriter.between(UUID_LENGTH, CellWriter.plain(scalars), "");
      case DECIMAL ->
          binary(
              scalars,
              1 + 2 * Long.BYTES,
              (i, out, at) -> writeDecimal(scalars.highBits(i), scalars.lowBits(i), out, at));
      case FLOAT ->
          binary(
              scalars,
              Float.BYTES,
              (i, out, at) -> at + BinaryData.encodeFloat((float) scalars.real(i), out, at));
      case DOUBLE ->
          binary(
              scalars,
              Double.BYTES,
              (i, out, at) -> at + BinaryData.encodeDouble(scalars.real(i), out, at));
      case BOOLEAN ->
          binary(
              scalars,
              1,
              (i, out, at) -> {
                out[at] = (byte) scalars.lowBits(i);
                return at + 1;
              });
      default -> {
        NumberVector numbers = (NumberVector) scalars;
        yield new Varints(
            numbers, numbers.min(), numbers.max(), (count, spare) -> numbers.unscaled());
      }
    };
  }

  /** One block with its count, unless there are no elements, and then an empty block. */
  private static CellWriter collection(ListVector list) {
    Vector keys = list.keys();
    CellWriter values = orNull(list.elements());
    CellWriter elements =
        keys == null ? values : new JoinedWriter(keys, List.of(writer(keys), values));
    int[] offsets = list.offsets();
    CellWriter count =
        binary(
            list,
            MAX_LONG_BYTES,
            (i, out, at) ->
                offsets[i + 1] == offsets[i]
                    ? at
                    : at + BinaryData.encodeInt(offsets[i + 1] - offsets[i], out, at));
    return new JoinedWriter(
        list,
        List.of(
            count, new ListWriter(list, elements, position -> ""), new ConstantWriter(list, "\0")));
  }

  /** The fewest bytes of two's complement, the most significant first, behind their count. */
  private static int writeDecimal(long high, long low, byte[] out, int at) {
    long sign = high >> 63;
    int bits =
        high == sign
            ? Long.SIZE - Long.numberOfLeadingZeros(low ^ sign)
            : 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign);
    int bytes = bits / Byte.SIZE + 1;
    out[at++] = (byte) (2 * bytes);
    if (bytes > Long.BYTES) {
      Words.put(out, at, Long.reverseBytes(high << (Byte.SIZE * (2 * Long.BYTES - bytes))));
      Words.put(out, at + bytes - Long.BYTES, Long.reverseBytes(low));
    } else {
      Words.put(out, at, Long.reverseBytes(low << (Byte.SIZE * (Long.BYTES - bytes))));
    }
    return at + bytes;
  }

  private static CellWriter binary(Vector vector, int maxBytes, Encoding encoding) {
    return new CellWriter(vector) {
      @Override
      public int maxBytes() {
        return maxBytes;
      }

      @Override
      public TextProfile profile() {
        return TextProfile.NONE;
      }

      @Override
      public int write(int index, byte[] out, int at) {
        return encoding.write(index, out, at);
      }
    };
  }
}
