package dev.rowmill.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowmill.internal.batch.Alphabet;
import dev.rowmill.internal.batch.TextProfile;
import dev.rowmill.internal.batch.TextVector;
import dev.rowmill.internal.graph.Footprint;
import dev.rowmill.internal.graph.Node;
import dev.rowmill.internal.graph.Traits;
import dev.rowmill.internal.text.CellWriter;
import dev.rowmill.internal.text.JsonCells;
import dev.rowmill.internal.text.WrittenTexts;
import dev.rowmill.spec.ScalarType;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** The operations that spell a value anew. */
public final class TextCodes {
  private static final int MD5_BYTES = 16;
  private static final Pattern MARKS = Pattern.compile("\\p{M}+");

  private TextCodes() {}

  /** A value as JSON Lines has it. */
  public static Node json(Calls calls, Node value) {
    CellWriter ofShape = JsonCells.PLAIN.writer(value.shape());
    Footprint.checkRowBytes(ofShape.maxBytes());
    return calls.loop(
        "json",
        WrittenTexts.shapeOf(ofShape),
        Traits.NONE,
        (frame, out) ->
            new WrittenTexts(JsonCells.PLAIN.writer(frame.vector(value)), (TextVector) out)::fill,
        value);
  }

  static Node md5(Calls calls, Node texts) {
    Node digests =
        calls.eachCell(
            "md5",
            Calls.texts(
                ScalarType.BYTES, MD5_BYTES, TextProfile.of(Alphabet.any().withEmpty(false))),
            (frame, out) -> {
              TextVector text = frame.texts(texts);
              MessageDigest digest = newMd5();
              return i -> {
                digest.update(text.bytes(), text.start(i), text.lengths()[i]);
                ((TextVector) out).set(i, digest.digest());
              };
            },
            texts);
    return Casts.to(calls, digests, ScalarType.STRING);
  }

  static Node stripAccents(Calls calls, Node texts) {
    if (Texts.shapeOf(texts).isAscii()) {
      return texts;
    }
    // A few characters are longer once they are normalised, and a few become ASCII signs.
    TextProfile profile =
        Texts.partOf(texts).profile().or(TextProfile.of(Alphabet.LETTERS.and("<=>;`")));
    return calls.eachCell(
        "strip_accents",
        Calls.texts(ScalarType.STRING, 3 * texts.shape().maxBytes(), profile),
        (frame, out) -> {
          TextVector text = frame.texts(texts);
          return i -> {
            String apart =
                Normalizer.normalize(
                    new String(text.bytes(), text.start(i), text.lengths()[i], UTF_8),
                    Normalizer.Form.NFD);
            ((TextVector) out)
                .set(
                    i,
                    Normalizer.normalize(MARKS.matcher(apart).replaceAll(""), Normalizer.Form.NFC)
                        .getBytes(UTF_8));
          };
        },
        texts);
  }

  private static MessageDigest newMd5() {
    try {
      return MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has MD5", e);
    }
  }
}
