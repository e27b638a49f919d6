package io.fdblens.ingester.mask;

import io.fdblens.core.keys.KeyTemplate.Span;
import io.fdblens.core.keys.KeyTemplate.Span.Form;
import io.fdblens.core.keys.Tuples;
import io.fdblens.ingester.mask.MaskedPrefixes.MaskScope;
import io.fdblens.ingester.mask.MaskedPrefixes.Template;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a masked key into the parts that are hashed one by one. It does not share the reader of
 * patterns, which looks ahead and learns. Here the start of a key must always be cut as the whole
 * key is, or a range would no longer hold its keys.
 */
final class KeyParts {
  private static final String SEPARATORS = "/:|#,;=";

  private KeyParts() {}

  /** The parts after the scope's prefix. The first are those that a template describes. */
  static List<Span> of(byte[] key, MaskScope scope) {
    List<Span> parts = new ArrayList<>();
    int at = scope.kept();
    boolean tuples = scope.tuples();
    for (Span span : described(key, scope)) {
      if (span.to() > at) {
        // A prefix that ends within an id leaves the rest of the id to hash.
        boolean cut = span.from() < at && span.form() == Form.ELEMENT;
        parts.add(new Span(cut ? Form.BYTES : span.form(), at, span.to(), true));
        at = span.to();
      }
    }
    while (at < key.length) {
      Span part = next(key, at, tuples);
      parts.add(part);
      tuples = part.form() == Form.ELEMENT;
      at = part.to();
    }
    return parts;
  }

  /** The parts by the template that matches the most of the key. */
  private static List<Span> described(byte[] key, MaskScope scope) {
    List<Span> best = List.of();
    for (Template template : scope.templates()) {
      List<Span> spans = template.template().leadingParts(key, template.start(), SEPARATORS);
      best = end(spans) > end(best) ? spans : best;
    }
    return best;
  }

  private static int end(List<Span> spans) {
    return spans.isEmpty() ? 0 : spans.get(spans.size() - 1).to();
  }

  private static Span next(byte[] key, int at, boolean inTuple) {
    int end = inTuple || isControl(key[at]) ? Tuples.elementEnd(key, at, key.length) : -1;
    if (end > 0) {
      return new Span(Form.ELEMENT, at, end, false);
    }
    if (isSeparator(key[at])) {
      return new Span(Form.LITERAL, at, at + 1, false);
    }
    end = at;
    while (end < key.length && !isSeparator(key[end]) && !isControl(key[end])) {
      end++;
    }
    // Text that runs into a control byte is binary, so the rest of the key is one part.
    return new Span(
        Form.TEXT, at, end < key.length && isControl(key[end]) ? key.length : end, false);
  }

  private static boolean isSeparator(byte b) {
    return SEPARATORS.indexOf(b) >= 0;
  }

  private static boolean isControl(byte b) {
    return b >= 0 && b < ' ';
  }
}
