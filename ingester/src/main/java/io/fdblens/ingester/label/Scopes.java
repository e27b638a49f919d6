package io.fdblens.ingester.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fdblens.core.keys.KeyText;
import io.fdblens.core.spec.Prefix;
import io.fdblens.ingester.label.Token.Kind;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the configured prefixes, the directories and the reserved ranges into one table. */
final class Scopes {
  static final String SYSTEM = "(system)";
  static final String DIRECTORY_METADATA = "(directory metadata)";

  /**
   * What is known of the keys under one prefix.
   *
   * @param configured whether the user named it, so that its label is always given
   * @param reserved the name of the reserved range that it lies in, or null
   * @param path the directory's path as the first parts of a pattern
   */
  record Scope(Place place, boolean configured, @Nullable String reserved, List<Token> path) {}

  private Scopes() {}

  static PrefixTable<Scope> of(List<Prefix> prefixes, Collection<Directory> directories) {
    SortedMap<Bytes, String> configured = new TreeMap<>();
    Map<List<String>, String> configuredPaths = new HashMap<>();
    for (Prefix prefix : prefixes) {
      byte[] key = prefix.key();
      if (key == null) {
        configuredPaths.putIfAbsent(prefix.directoryPath(), prefix.label());
      } else {
        configured.putIfAbsent(Bytes.of(key), prefix.label());
      }
    }

    SortedMap<Bytes, Scope> scopes = new TreeMap<>();
    for (Directory directory : directories) {
      scopes.put(directory.prefix(), scope(directory));
      if (directory.partition()) {
        scopes.put(directory.nodes(), reserved(DIRECTORY_METADATA));
      }
      // A subdirectory's keys do not start with its parent's prefix, so the paths are compared.
      for (int depth = directory.path().size(); depth > 0; depth--) {
        String label = configuredPaths.get(directory.path().subList(0, depth));
        if (label != null) {
          configured.putIfAbsent(directory.prefix(), label);
        }
      }
    }
    scopes.put(Bytes.parse("\\xfe"), reserved(DIRECTORY_METADATA));
    scopes.put(Bytes.parse("\\xff"), reserved(SYSTEM));

    PrefixTable<Scope> found = new PrefixTable<>(scopes);
    PrefixTable<String> names = new PrefixTable<>(configured);
    SortedMap<Bytes, Scope> joined = new TreeMap<>(scopes);
    for (Collection<Bytes> keys : List.of(scopes.keySet(), configured.keySet())) {
      for (Bytes key : keys) {
        String name = names.longest(key);
        if (name != null) {
          joined.put(key, named(name, found.longest(key)));
        }
      }
    }
    return new PrefixTable<>(joined);
  }

  private static Scope scope(Directory directory) {
    String path = KeyText.escape(String.join("/", directory.path()).getBytes(UTF_8));
    return new Scope(
        new Place(path, path, directory.prefix().length()),
        false,
        null,
        directory.path().stream()
            .map(name -> KeyParts.text(Kind.DIRECTORY, '\0', Bytes.of(name.getBytes(UTF_8))))
            .toList());
  }

  private static Scope reserved(String name) {
    return new Scope(Place.named(name), true, name, List.of());
  }

  private static Scope named(String name, @Nullable Scope within) {
    return within == null
        ? new Scope(Place.named(name), true, null, List.of())
        : new Scope(
            new Place(name, within.place().directory(), within.place().directoryLength()),
            true,
            within.reserved(),
            within.path());
  }
}
