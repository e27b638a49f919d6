package io.fdblens.ingester.label;

import io.fdblens.core.spec.KeyPattern;
import io.fdblens.core.spec.Prefix;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.pattern.Pattern;
import java.util.ArrayList;
import java.util.List;

/** Stores which prefixes and templates have matched a key, so that the rest can be reported. */
final class ConfiguredEntries {
  private static final String MATCHED = "matched";
  private static final String UNMATCHED = "unmatched";

  /** Overwrites an entry that the configuration no longer has. */
  private static final String REMOVED = "removed";

  private final List<Entry> entries = new ArrayList<>();
  private final int prefixes;

  private static final class Entry extends Named {
    final String label;
    final String field;
    final String hint;
    String state = UNMATCHED;

    Entry(int id, String field, String label, String hint) {
      super(id);
      this.field = field;
      this.label = label;
      this.hint = hint;
    }

    @Override
    Name name() {
      return new Name(Name.CONFIGURED, id, label, field, "", 0, hint, 0, 0, Name.defined(state));
    }

    @Override
    List<Pattern> patterns() {
      return List.of();
    }
  }

  ConfiguredEntries(Spec spec, List<Name> stored) {
    prefixes = spec.prefixes().size();
    for (Prefix prefix : spec.prefixes()) {
      entries.add(new Entry(entries.size() + 1, "prefixes", prefix.label(), hint(prefix)));
    }
    for (KeyPattern pattern : spec.patterns()) {
      entries.add(new Entry(entries.size() + 1, "patterns", pattern.label(), ""));
    }
    int configured = entries.size();
    for (Name name : stored) {
      if (!name.canRestore(Name.CONFIGURED) || name.body().equals(REMOVED)) {
        continue;
      }
      for (Entry entry : entries.subList(0, configured)) {
        if (name.body().equals(MATCHED)
            && entry.label.equals(name.name())
            && entry.field.equals(name.prefix())) {
          entry.state = MATCHED;
        }
      }
      if (name.id() > configured) {
        Entry removed = new Entry(name.id(), "", "", "");
        removed.state = REMOVED;
        entries.add(removed);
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
    if (!entry.state.equals(MATCHED)) {
      entry.state = MATCHED;
      entry.givenAt = 0;
    }
  }

  /** For a batch that has keys. Before any, there is nothing to say. */
  void report(NameLog log) {
    entries.forEach(log::use);
  }
}
