package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.core.keys.DirectoryTemplate;
import io.fdblens.core.keys.KeyTemplate;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.keys.ReadableKey;
import io.fdblens.core.spec.KeyPattern;
import io.fdblens.ingester.pattern.Token;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches keys against {@code spec.patterns}. The other methods describe the key that matched last.
 */
final class TemplateMatcher {
  private final List<Entry> entries = new ArrayList<>();
  private final int[] offsets;
  private int parts;

  record Entry(
      int index,
      String label,
      KeyTemplate template,
      DirectoryTemplate directory,
      List<Token> tokens) {}

  TemplateMatcher(List<KeyPattern> patterns) {
    for (KeyPattern pattern : patterns) {
      entries.add(
          new Entry(
              entries.size(),
              pattern.label(),
              pattern.template(),
              new DirectoryTemplate(pattern.directoryPath()),
              List.of(Token.scope("templates"), Token.title(pattern.label()))));
    }
    offsets = new int[entries.stream().mapToInt(entry -> entry.template.size()).max().orElse(0)];
  }

  /** The first that matches. */
  @Nullable Entry match(PrefixScope scope, AccessedKey accessed) {
    for (int i = 0; i < entries.size(); i++) {
      if (matches(entries.get(i), scope, accessed.key, accessed.length, accessed.isRange)) {
        return entries.get(i);
      }
    }
    return null;
  }

  private boolean matches(Entry entry, PrefixScope scope, Bytes key, int length, boolean bound) {
    boolean inDirectory = entry.directory.size() > 0;
    int from = inDirectory ? scope.place.directoryLength : 0;
    if (from > length || (inDirectory && !entry.directory.matches(scope.directory))) {
      return false;
    }
    parts =
        entry.template.match(
            key.array(), key.offset() + from, key.offset() + length, bound, offsets);
    return parts >= 0;
  }

  /** Where the first id of the key that has just matched begins, or -1 if it has none. */
  int firstId(Entry entry, Bytes key) {
    for (int i = 0; i < parts; i++) {
      if (entry.template.isId(i)) {
        return offsets[i] - key.offset();
      }
    }
    return -1;
  }

  /** The key or range that has just matched, such as "inode=2 attributes". */
  Bytes text(Entry entry, PrefixScope scope, AccessedKey accessed, Bytes begin, Bytes end) {
    StringBuilder text = new StringBuilder();
    if (accessed.isRange && !accessed.key.equals(begin)) {
      text.append(".. ");
    }
    describe(entry, scope, accessed.key, text);
    if (accessed.allWithin) {
      text.append(" .. all within");
    } else if (accessed.isRange && accessed.key.equals(begin)) {
      text.append(" .. ");
      boolean sameDirectory = begin.shared(end) >= scope.place.directoryLength;
      if (sameDirectory && matches(entry, scope, end, end.length(), true)) {
        describe(entry, scope, end, text);
      } else {
        text.append(ReadableKey.of("", end.slice(0, Math.min(end.length(), 256)).toArray()));
      }
    }
    return Bytes.of(text.toString().getBytes(UTF_8));
  }

  private void describe(Entry entry, PrefixScope scope, Bytes key, StringBuilder text) {
    for (int i = 0; i < entry.directory.size(); i++) {
      if (entry.directory.idAt(i) != null) {
        text.append(entry.directory.idAt(i)).append('=');
        text.append(KeyText.escape(scope.directory.get(i).getBytes(UTF_8))).append(' ');
      }
    }
    entry.template.describe(key.array(), offsets, parts, text);
    text.append(entry.label);
  }
}
