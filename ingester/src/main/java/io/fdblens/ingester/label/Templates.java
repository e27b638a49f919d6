package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.core.keys.KeyTemplate;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.keys.ReadableKey;
import io.fdblens.core.spec.KeyPattern;
import io.fdblens.ingester.pattern.Token;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches keys against {@code spec.patterns}. What it tells of a key holds until the next. */
final class Templates {
  private final List<Entry> entries = new ArrayList<>();
  private final int[] offsets;
  private int parts;

  /** The names are those of the directory's ids, with null for a name that must match. */
  record Entry(
      int index,
      String label,
      KeyTemplate template,
      List<String> path,
      List<@Nullable String> names,
      List<Token> tokens) {}

  Templates(List<KeyPattern> patterns) {
    for (KeyPattern pattern : patterns) {
      List<@Nullable String> names = new ArrayList<>();
      pattern.directoryPath().forEach(name -> names.add(KeyTemplate.idName(name)));
      entries.add(
          new Entry(
              entries.size(),
              pattern.label(),
              pattern.template(),
              pattern.directoryPath(),
              names,
              List.of(Token.scope("templates"), Token.title(pattern.label()))));
    }
    offsets = new int[entries.stream().mapToInt(entry -> entry.template.size()).max().orElse(0)];
  }

  /** The first that matches. */
  @Nullable Entry match(Scope scope, Subject subject) {
    for (int i = 0; i < entries.size(); i++) {
      if (matches(entries.get(i), scope, subject.key, subject.length, subject.isRange)) {
        return entries.get(i);
      }
    }
    return null;
  }

  private boolean matches(Entry entry, Scope scope, Bytes key, int length, boolean bound) {
    int from = entry.path.isEmpty() ? 0 : scope.place.directoryLength;
    if (from > length || !(entry.path.isEmpty() || isIn(entry, scope.directory))) {
      return false;
    }
    parts =
        entry.template.match(
            key.array(), key.offset() + from, key.offset() + length, bound, offsets);
    return parts >= 0;
  }

  private static boolean isIn(Entry entry, List<String> directory) {
    boolean same = directory.size() == entry.path.size();
    for (int i = 0; same && i < directory.size(); i++) {
      same = entry.names.get(i) != null || directory.get(i).equals(entry.path.get(i));
    }
    return same;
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
  Bytes text(Entry entry, Scope scope, Subject subject, Bytes begin, Bytes end) {
    StringBuilder text = new StringBuilder();
    if (subject.isRange && !subject.key.equals(begin)) {
      text.append(".. ");
    }
    describe(entry, scope, subject.key, text);
    if (subject.allWithin) {
      text.append(" .. all within");
    } else if (subject.isRange && subject.key.equals(begin)) {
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

  private void describe(Entry entry, Scope scope, Bytes key, StringBuilder text) {
    for (int i = 0; i < entry.path.size(); i++) {
      if (entry.names.get(i) != null) {
        text.append(entry.names.get(i)).append('=');
        text.append(KeyText.escape(scope.directory.get(i).getBytes(UTF_8))).append(' ');
      }
    }
    entry.template.describe(key.array(), offsets, parts, text);
    text.append(entry.label);
  }
}
