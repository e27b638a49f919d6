package io.fdblens.ingester.mask;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;

import io.fdblens.core.keys.KeyTemplate.Span;
import io.fdblens.core.keys.KeyTemplate.Span.Form;
import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.mask.MaskedPrefixes.MaskScope;
import io.fdblens.ingester.source.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Masks keys and ranges. Equal keys stay equal, and a range still holds the keys that it held.
 * Hashes have no order, so a range between two ids, such as /users/17 to /users/20, widens to all
 * the ids under /users/.
 */
final class KeyMask {
  /**
   * What can be the name of a field: as text, as a tuple's string, or as a tuple's small integer.
   */
  private static final Pattern WORD =
      Pattern.compile("(?s)[A-Za-z_-]{1,32}|\\x02[A-Za-z_-]{1,32}\\x00|\\x14|\\x15.");

  /**
   * The length of a tuple's small integer. One number, such as 3, can be an id in one position and
   * name a field in another.
   */
  private static final int SMALL_INTEGER = 2;

  private final IdHash hash;
  private final FieldNames fields;

  /** A part of a key, and what is stored in its place. */
  private record Part(Span span, boolean hashed, Bytes stored) {}

  KeyMask(IdHash hash, FieldNames fields) {
    this.hash = hash;
    this.fields = fields;
  }

  /** Counts the parts of a key towards finding the names of fields. */
  void count(Bytes key, MaskScope scope) {
    parts(key, scope, true);
  }

  Bytes key(Bytes key, MaskScope scope) {
    ByteArrayOutputStream out = start(key, scope);
    parts(key, scope, false).forEach(part -> out.writeBytes(part.stored().toArray()));
    return Bytes.of(out.toByteArray());
  }

  Range range(Range range, MaskedPrefixes prefixes) {
    Bytes begin = range.begin();
    Bytes end = range.end();
    MaskScope first = prefixes.of(begin);
    MaskScope last = prefixes.of(end);
    if (first == null && last == null) {
      return range;
    }
    int shared = begin.shared(end);
    if (first != null && range.single()) {
      return new Range(key(begin, first), end);
    }
    if (first != null && begin.at(0) != 0xff && end.equals(Bytes.of(strinc(begin.toArray())))) {
      Bytes prefix = key(begin, first);
      return new Range(prefix, Bytes.of(strinc(prefix.toArray())));
    }
    if (first != null && shared >= first.kept() && isEdge(begin, shared) && isEdge(end, shared)) {
      byte[] prefix = key(begin.slice(0, shared), first).toArray();
      return new Range(
          Bytes.of(join(prefix, begin.from(shared).toArray())),
          Bytes.of(join(prefix, end.from(shared).toArray())));
    }
    Bytes low = first == null ? begin : bound(begin, first, shared, false);
    Bytes high = last == null ? end : bound(end, last, shared, true);
    if (low.compareTo(high) < 0) {
      return new Range(low, high);
    }
    // The masked bounds are out of order, as when one has text where the other has a tuple. Widen
    // the range to all that starts with what they share.
    byte[] common = low.slice(0, low.shared(high)).toArray();
    return new Range(Bytes.of(common), Bytes.of(join(common, new byte[] {(byte) 0xff})));
  }

  /**
   * Whether the bound ends here, or has only the \x00 or \xff that starts or ends the range of a
   * prefix.
   */
  private static boolean isEdge(Bytes bound, int at) {
    return bound.length() == at
        || (bound.length() == at + 1 && (bound.at(at) == 0 || bound.at(at) == 0xff));
  }

  /**
   * Masks one bound of a range. The parts that both bounds share are masked as in a key. The first
   * part that differs becomes the lowest or the highest value that it can have.
   */
  private Bytes bound(Bytes bound, MaskScope scope, int shared, boolean upper) {
    ByteArrayOutputStream out = start(bound, scope);
    for (Part part : parts(bound, scope, false)) {
      Span span = part.span();
      boolean isShared = span.to() < shared || (span.to() == shared && span.form() != Form.TEXT);
      if (isShared || span.form() == Form.LITERAL) {
        out.writeBytes(part.stored().toArray());
        continue;
      }
      if (isEdge(bound, span.from())) {
        out.write(bound.at(span.from()));
      } else if (part.hashed() && span.form() != Form.BYTES) {
        out.writeBytes(inForm(upper ? IdHash.HIGHEST : IdHash.LOWEST, span.form()));
      } else {
        out.write(upper ? 0xff : 0);
      }
      break;
    }
    return Bytes.of(out.toByteArray());
  }

  private static ByteArrayOutputStream start(Bytes key, MaskScope scope) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(key.array(), key.offset(), scope.kept());
    return out;
  }

  private List<Part> parts(Bytes key, MaskScope scope, boolean counts) {
    List<Part> parts = new ArrayList<>();
    long position = hash.of(0, scope.name());
    boolean afterId = scope.afterId();
    for (Span span : KeyParts.of(key.toArray(), scope)) {
      Bytes value = key.slice(span.from(), span.to());
      long valueHere = hash.of(position, value);
      boolean literal = span.form() == Form.LITERAL;
      boolean mayBeField = afterId && !literal && !span.named();
      if (counts && !literal) {
        long word = WORD.matcher(value.latin1()).matches() ? hash.of(0, value) : 0;
        if (mayBeField) {
          fields.count(position, valueHere, word, hash.of(0, key.slice(0, span.from())));
        } else if (word != 0 && value.length() > SMALL_INTEGER) {
          fields.countId(word);
        }
      }
      boolean kept = literal || (mayBeField && fields.contains(valueHere));
      parts.add(new Part(span, !kept, kept ? value : hashed(value, span.form())));
      position = kept ? valueHere : hash.of(position, Bytes.EMPTY);
      afterId = (literal && !span.named()) ? afterId : !kept;
    }
    return parts;
  }

  private Bytes hashed(Bytes id, Form form) {
    return Bytes.of(form == Form.BYTES ? hash.sameWidth(id) : inForm(hash.text(id), form));
  }

  private static byte[] inForm(byte[] text, Form form) {
    return form == Form.ELEMENT ? join(new byte[] {Tuples.STRING}, text, new byte[1]) : text;
  }
}
