package io.fdblens.ingester.mask;

import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.core.keys.DirectoryTemplate;
import io.fdblens.core.keys.KeyTemplate;
import io.fdblens.core.keys.Tuples;
import io.fdblens.core.spec.KeyPattern;
import io.fdblens.core.spec.Prefix;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.label.PrefixTable;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which keys are masked, and from which byte on, in one directory layer. */
final class MaskedPrefixes {
  private static final Bytes DIRECTORY_METADATA = Bytes.parse("\\xfe");

  /**
   * The keys that start with a masked prefix.
   *
   * @param name is the same for prefixes whose keys have one layout, so that they share field names
   * @param kept how many of a key's first bytes stay as they are
   * @param tuples whether a tuple follows them
   * @param afterId whether those bytes stand for an id, as a customer's directory does
   */
  record MaskScope(
      Bytes name, int kept, boolean tuples, boolean afterId, List<Template> templates) {
    static MaskScope ofTuples(Bytes name, int kept) {
      return new MaskScope(name, kept, true, false, List.of());
    }
  }

  /** A template, and the byte of a key at which it starts. */
  record Template(KeyTemplate template, int start) {}

  /** A configured prefix or a directory. It holds null if it is not masked. */
  private record Entry(@Nullable MaskScope masked) {}

  private final Spec spec;
  private final boolean masksDirectories;
  private final PrefixTable<Entry> table;

  MaskedPrefixes(Spec spec, Collection<Directory> directories) {
    this.spec = spec;
    masksDirectories = spec.prefixes().stream().anyMatch(p -> p.mask() && p.directory() != null);
    SortedMap<Bytes, Directory> byPrefix = new TreeMap<>();
    SortedMap<Bytes, Entry> scopes = new TreeMap<>();
    for (Directory directory : directories) {
      byPrefix.put(directory.prefix(), directory);
      scopes.put(directory.prefix(), scope(directory.prefix(), directory));
    }
    PrefixTable<Directory> enclosing = new PrefixTable<>(byPrefix);
    for (Prefix prefix : spec.prefixes()) {
      byte[] key = prefix.key();
      if (key != null) {
        scopes.put(Bytes.of(key), scope(Bytes.of(key), enclosing.longest(Bytes.of(key))));
      }
    }
    if (masksDirectories) {
      // The names of subdirectories are ids too, and the directory layer's own keys hold them.
      Stream.concat(
              Stream.of(DIRECTORY_METADATA),
              directories.stream().filter(Directory::partition).map(Directory::nodes))
          .forEach(
              nodes ->
                  scopes.put(
                      nodes, new Entry(MaskScope.ofTuples(DIRECTORY_METADATA, nodes.length()))));
    }
    table = new PrefixTable<>(scopes);
  }

  /**
   * Null if the key is not masked. A key that may be in a directory that has not been seen yet is
   * masked, since that may be a masked one.
   */
  @Nullable MaskScope of(Bytes key) {
    Entry entry = table.longest(key);
    if (entry != null) {
      return entry.masked();
    }
    return masksDirectories && !key.isEmpty() && Tuples.isInteger(key.at(0))
        ? MaskScope.ofTuples(
            Bytes.EMPTY, Math.min(key.length(), 1 + Math.abs(key.at(0) - Tuples.ZERO)))
        : null;
  }

  /** The length of the widest masked prefix that a key is in, or else the key's own length. */
  int unmaskedLength(Bytes key) {
    int length = key.length();
    for (MaskScope scope = of(key); scope != null; ) {
      length = scope.kept();
      Entry wider = length == 0 ? null : table.longest(key.slice(0, length - 1));
      scope = wider == null ? null : wider.masked();
    }
    return length;
  }

  /** A longer prefix under a masked one is masked too, from its own end on. */
  private Entry scope(Bytes prefix, @Nullable Directory directory) {
    List<String> path = directory == null ? List.of() : directory.path();
    Prefix entry = maskOf(path);
    if (entry == null && !isUnderMask(prefix)) {
      return new Entry(null);
    }
    int start = directory == null ? 0 : directory.prefix().length();
    int below = entry == null ? 0 : path.size() - entry.directoryPath().size();
    // Under a masked "tenants", tenants/acme/orders and tenants/globex/orders have the same layout.
    // So such a directory is known by its last name, and a customer's own by none.
    Bytes name =
        entry == null || below == 0 || prefix.length() > start
            ? prefix
            : Bytes.of(
                Tuple.from(entry.directory(), below > 1 ? path.get(path.size() - 1) : "").pack());
    return new Entry(
        new MaskScope(
            name,
            prefix.length(),
            prefix.length() == start || isTuple(prefix.toArray()),
            below > 0 && prefix.length() == start,
            templates(path, start)));
  }

  /** The longest configured path that a directory is in, if that or a shorter one is masked. */
  @Nullable Prefix maskOf(List<String> path) {
    Prefix longest = null;
    boolean masked = false;
    for (Prefix prefix : spec.prefixes()) {
      List<String> own = prefix.directoryPath();
      if (!own.isEmpty() && own.size() <= path.size() && own.equals(path.subList(0, own.size()))) {
        masked |= prefix.mask();
        longest = longest == null || own.size() > longest.directoryPath().size() ? prefix : longest;
      }
    }
    return masked ? longest : null;
  }

  private boolean isUnderMask(Bytes key) {
    return spec.prefixes().stream()
        .filter(Prefix::mask)
        .map(Prefix::key)
        .anyMatch(masked -> masked != null && key.startsWith(Bytes.of(masked)));
  }

  private List<Template> templates(List<String> directory, int prefixLength) {
    List<Template> templates = new ArrayList<>();
    for (KeyPattern pattern : spec.patterns()) {
      if (pattern.directory() == null) {
        templates.add(new Template(pattern.template(), 0));
      } else if (new DirectoryTemplate(pattern.directoryPath()).matches(directory)) {
        templates.add(new Template(pattern.template(), prefixLength));
      }
    }
    return templates;
  }

  private static boolean isTuple(byte[] key) {
    int at = key[0] < ' ' ? 0 : -1;
    while (at >= 0 && at < key.length) {
      at = Tuples.elementEnd(key, at, key.length);
    }
    return at == key.length;
  }
}
