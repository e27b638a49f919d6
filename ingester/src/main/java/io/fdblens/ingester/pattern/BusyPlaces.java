package io.fdblens.ingester.pattern;

import io.fdblens.ingester.source.Bytes;
import java.util.LinkedHashSet;
import java.util.Set;

/** The most recent values that were found to be busy places, such as acme in /acme/users/17. */
public final class BusyPlaces {
  private static final int MAX_PLACES = 2000;

  private final Set<Bytes> parts = new LinkedHashSet<>();

  public void add(Bytes part) {
    parts.remove(part);
    parts.add(part.copy());
    if (parts.size() > MAX_PLACES) {
      parts.remove(parts.iterator().next());
    }
  }

  public boolean contains(Bytes part) {
    return parts.contains(part);
  }
}
