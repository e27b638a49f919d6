package io.fdblens.ingester.label;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.fdblens.ingester.source.Bytes;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where keys lie, which users know as their prefix. It holds the labels of the patterns there. */
final class Place {
  /** These names are stored, so do not change them. */
  enum Kind {
    /** Configured or reserved. */
    NAMED,
    DIRECTORY,
    /** A record store. Its bytes are the store's prefix. */
    STORE,
    /** A customer or the like, found in the keys. Its bytes are the part that names it. */
    LEARNED,
    /** Nothing is known, so each label takes the start of its pattern. */
    UNKNOWN
  }

  final Kind kind;
  final String prefix;

  /** The path of the directory that it is in, or empty. */
  final String directory;

  /** How many bytes of a key the path stands for. */
  final int directoryLength;

  final Bytes bytes;

  /** By the id of the pattern. */
  private @Nullable Int2ObjectMap<Label> labels;

  /** Interns places, so that equal ones share one table of labels. */
  static final class Registry {
    private final Interner<Place> places = Interners.newWeakInterner();

    Place of(Kind kind, String prefix, String directory, int directoryLength, Bytes bytes) {
      return places.intern(new Place(kind, prefix, directory, directoryLength, bytes.copy()));
    }

    Place named(String prefix) {
      return of(Kind.NAMED, prefix, "", 0, Bytes.EMPTY);
    }
  }

  private Place(Kind kind, String prefix, String directory, int directoryLength, Bytes bytes) {
    this.kind = kind;
    this.prefix = prefix;
    this.directory = directory;
    this.directoryLength = directoryLength;
    this.bytes = bytes;
  }

  Int2ObjectMap<Label> labels() {
    if (labels == null) {
      labels = new Int2ObjectOpenHashMap<>(2);
    }
    return labels;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Place place
        && kind == place.kind
        && prefix.equals(place.prefix)
        && directory.equals(place.directory)
        && directoryLength == place.directoryLength
        && bytes.equals(place.bytes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(prefix, directory, directoryLength, bytes);
  }
}
