package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.core.keys.KeyText;
import io.fdblens.core.spec.Prefix;
import io.fdblens.ingester.pattern.PatternText;
import io.fdblens.ingester.pattern.Token;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the configured prefixes, the directories and the reserved ranges into one table. */
final class PrefixScopes {
  static final String SYSTEM = "(system)";
  static final String DIRECTORY_METADATA = "(directory metadata)";

  private static final List<Token> UNCONFIGURED = List.of(Token.scope(""));

  /** Of the keys that are in no other. */
  final PrefixScope unknown;

  private final List<Prefix> prefixes;
  private final Place.Registry places;
  private final SortedMap<Bytes, Integer> byKey = new TreeMap<>();
  private final Map<List<String>, Integer> byPath = new HashMap<>();

  /** The table with no directories, whose scopes all tables share where they can. */
  private final SortedMap<Bytes, PrefixScope> plain = new TreeMap<>();

  PrefixScopes(List<Prefix> prefixes, Place.Registry places) {
    this.prefixes = prefixes;
    this.places = places;
    this.unknown =
        new PrefixScope(
            places.of(Place.Kind.UNKNOWN, "", "", 0, Bytes.EMPTY),
            -1,
            UNCONFIGURED,
            List.of(),
            0,
            0,
            false);
    for (int i = 0; i < prefixes.size(); i++) {
      byte[] key = prefixes.get(i).key();
      if (key == null) {
        byPath.putIfAbsent(prefixes.get(i).directoryPath(), i);
      } else {
        byKey.putIfAbsent(Bytes.of(key), i);
      }
    }
  }

  PrefixTable<PrefixScope> with(Collection<Directory> directories) {
    SortedMap<Bytes, Integer> configured = new TreeMap<>(byKey);
    SortedMap<Bytes, PrefixScope> scopes = new TreeMap<>();
    for (Directory directory : directories) {
      scopes.put(directory.prefix(), scope(directory));
      if (directory.partition()) {
        scopes.put(directory.nodes(), reserved(DIRECTORY_METADATA));
      }
      // A subdirectory's keys do not start with its parent's prefix, so the paths are compared.
      for (int depth = directory.path().size(); depth > 0; depth--) {
        Integer entry = byPath.get(directory.path().subList(0, depth));
        if (entry != null) {
          configured.putIfAbsent(directory.prefix(), entry);
        }
      }
    }
    scopes.put(Bytes.parse("\\xfe"), reserved(DIRECTORY_METADATA));
    scopes.put(Bytes.parse("\\xff"), reserved(SYSTEM));

    PrefixTable<PrefixScope> found = new PrefixTable<>(scopes);
    PrefixTable<Integer> entries = new PrefixTable<>(configured);
    SortedMap<Bytes, PrefixScope> joined = new TreeMap<>(scopes);
    for (Collection<Bytes> keys : List.of(scopes.keySet(), configured.keySet())) {
      for (Bytes key : keys) {
        Integer entry = entries.longest(key);
        PrefixScope within = found.longest(key);
        if (entry != null) {
          joined.put(
              key,
              within == null
                  ? plain.computeIfAbsent(key, k -> configured(entry, null))
                  : configured(entry, within));
        }
      }
    }
    return new PrefixTable<>(joined);
  }

  private PrefixScope scope(Directory directory) {
    String path = KeyText.escape(String.join("/", directory.path()).getBytes(UTF_8));
    int length = directory.prefix().length();
    Place place = places.of(Place.Kind.DIRECTORY, path, path, length, Bytes.EMPTY);
    return new PrefixScope(place, -1, UNCONFIGURED, directory.path(), 0, length, false);
  }

  private PrefixScope reserved(String name) {
    return new PrefixScope(
        places.named(name), -1, List.of(Token.title(name)), List.of(), 0, 0, true);
  }

  /** All that the prefix spells out is fixed in its patterns, and so in its shapes. */
  private PrefixScope configured(int entry, @Nullable PrefixScope within) {
    Prefix prefix = prefixes.get(entry);
    PrefixScope outer = within == null ? unknown : within;
    Place place =
        places.of(
            Place.Kind.NAMED, prefix.label(), outer.place.directory, outer.length, Bytes.EMPTY);
    byte[] bytes = prefix.key();
    Bytes key = bytes == null ? Bytes.EMPTY : Bytes.of(bytes);
    if (outer.reserved && key.length() <= 1) {
      return new PrefixScope(place, entry, outer.fixed, List.of(), 0, 0, true);
    }
    int fixedNames =
        key.length() >= outer.length
            ? outer.directory.size()
            : Math.min(prefix.directoryPath().size(), outer.directory.size());
    List<Token> fixed = new ArrayList<>();
    fixed.add(Token.scope(bytes == null ? "/" + prefix.directory() : key.hex()));
    outer.directory.subList(0, fixedNames).forEach(name -> fixed.add(Token.directory(name)));
    fixed.addAll(PatternText.names(key.from(Math.min(key.length(), outer.length))));
    return new PrefixScope(
        place,
        entry,
        fixed,
        outer.directory,
        fixedNames,
        Math.max(key.length(), outer.length),
        outer.reserved);
  }
}
