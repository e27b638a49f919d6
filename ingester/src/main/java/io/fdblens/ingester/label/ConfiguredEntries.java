package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.hash.Hashing;
import io.fdblens.core.spec.KeyPattern;
import io.fdblens.core.spec.Prefix;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.pattern.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Stores which prefixes and templates have matched a key, so that the rest can be reported. */
final class ConfiguredEntries {
  /** The view configured_keys looks for this at the end of a definition. */
  private static final String MATCHED = " matched";

  private final List<Entry> entries = new ArrayList<>();
  private final int prefixes;

  /**
   * One prefix or template. An entry with an empty field overwrites one that the configuration no
   * longer has.
   */
  private static final class Entry extends NamedEntry {
    final String field;
    final String label;
    final String hint;

    /** Tells whether a stored entry is this one. */
    final String digest;

    boolean matched;

    Entry(int id, String field, String label, String hint, Object setting) {
      super(id);
      this.field = field;
      this.label = label;
      this.hint = hint;
      this.digest =
          Hashing.farmHashFingerprint64().hashString(setting.toString(), UTF_8).toString();
    }

    @Override
    StoredName name() {
      String definition = StoredName.defined(digest + (matched ? MATCHED : ""));
      return new StoredName(StoredName.CONFIGURED, id, label, field, "", 0, hint, 0, 0, definition);
    }

    @Override
    List<Pattern> patterns() {
      return List.of();
    }
  }

  ConfiguredEntries(Spec spec, List<StoredName> stored) {
    prefixes = spec.prefixes().size();
    for (Prefix prefix : spec.prefixes()) {
      entries.add(new Entry(entries.size() + 1, "prefixes", prefix.label(), hint(prefix), prefix));
    }
    for (KeyPattern pattern : spec.patterns()) {
      entries.add(new Entry(entries.size() + 1, "patterns", pattern.label(), "", pattern));
    }
    List<StoredName> before =
        stored.stream().filter(name -> name.canRestore(StoredName.CONFIGURED)).toList();
    Set<String> definitions = before.stream().map(StoredName::body).collect(toSet());
    entries.forEach(entry -> entry.matched = definitions.contains(entry.digest + MATCHED));
    int configured = entries.size();
    for (StoredName name : before) {
      if (name.id() > configured && !name.prefix().isEmpty()) {
        entries.add(new Entry(name.id(), "", "", "", ""));
      }
    }
  }

  /** For the ways in which a prefix is most often pasted by mistake. */
  private static String hint(Prefix prefix) {
    String typed = prefix.bytes() == null ? prefix.text() : prefix.bytes();
    if (typed == null) {
      return "";
    }
    if (typed.matches("b(['\"]).*\\1")) {
      return "leave out Python's b and its quotes";
    }
    if (typed.matches("\\(.*\\)")) {
      return "write a tuple as {tuple: [" + typed.substring(1, typed.length() - 1) + "]}";
    }
    if (prefix.bytes() == null) {
      return typed.contains("\\x") ? "text is taken literally; write \\xNN under bytes" : "";
    }
    return typed.contains("\\\\x") ? "write \\xNN with one backslash, in single quotes" : "";
  }

  void prefixMatched(int index) {
    matched(entries.get(index));
  }

  void patternMatched(int index) {
    matched(entries.get(prefixes + index));
  }

  private static void matched(Entry entry) {
    if (!entry.matched) {
      entry.matched = true;
      entry.givenAt = 0;
    }
  }

  /**
   * Has the batch store the entries that are due. A batch with no keys stores only removals, since
   * "has matched nothing" would not yet mean anything.
   */
  void report(NameTracker tracker, boolean hasKeys) {
    entries.stream().filter(entry -> hasKeys || entry.field.isEmpty()).forEach(tracker::use);
  }
}
