package io.fdblens.ingester.mask;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.fdblens.core.spec.Prefix;
import io.fdblens.core.spec.Spec;
import io.fdblens.ingester.decode.ApplicationKeys;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Commit;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.decode.Range;
import io.fdblens.ingester.label.ScanJoiner;
import io.fdblens.ingester.mask.MaskedPrefixes.MaskScope;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Masks attempts and the paths of directories, before anything else sees them. Let it {@link
 * #learn} from a page of attempts, and then {@link #mask} each.
 */
public final class Masks {
  /**
   * Finding one field name can reveal the next, as "orders" does "total" in
   * /users/17/orders/4/total.
   */
  private static final int MOST_PASSES = 4;

  private final Spec spec;
  private final boolean masksAny;
  private final FieldNames fields;
  private final KeyMask keys;
  private final MaskedPrefixes withoutDirectories;
  private final Map<@Nullable Bytes, MaskedPrefixes> byTenant = new HashMap<>();

  /**
   * The field names are what {@link #fieldNames} returned in an earlier run with the same secret.
   */
  public Masks(Spec spec, String secret, List<Long> fieldNames) {
    this.spec = spec;
    this.masksAny = spec.masksKeys();
    this.fields = new FieldNames(masksAny ? fieldNames : List.of());
    this.keys = new KeyMask(new IdHash(secret), fields);
    this.withoutDirectories = new MaskedPrefixes(spec, List.of());
  }

  public boolean masksAny() {
    return masksAny;
  }

  /** Keyed hashes of the words that are left readable. */
  public List<Long> fieldNames() {
    return fields.all();
  }

  /**
   * Takes the directories of a tenant, or with null those outside all tenants. Returns them with
   * their paths masked.
   */
  public Collection<Directory> setDirectories(
      @Nullable Bytes tenant, Collection<Directory> directories) {
    if (!masksAny) {
      return directories;
    }
    MaskedPrefixes prefixes = new MaskedPrefixes(spec, directories);
    if (directories.isEmpty()) {
      byTenant.remove(tenant);
    } else {
      byTenant.put(tenant == null ? null : tenant.copy(), prefixes);
    }
    learnFrom(() -> directories.forEach(one -> withPath(one, prefixes, keys::count)));
    List<Directory> masked = new ArrayList<>();
    for (Directory directory : directories) {
      List<String> path = new ArrayList<>(directory.path());
      withPath(
          directory,
          prefixes,
          (names, scope) -> {
            List<Object> hidden = Tuple.fromBytes(keys.key(names, scope).toArray()).getItems();
            path.subList(path.size() - hidden.size(), path.size()).clear();
            hidden.forEach(name -> path.add((String) name));
          });
      masked.add(
          new Directory(directory.prefix(), ImmutableList.copyOf(path), directory.partition()));
    }
    return masked;
  }

  /**
   * If the directory is below a masked one, passes on the rest of its path as a tuple, which can be
   * masked like any key.
   */
  private static void withPath(
      Directory directory, MaskedPrefixes prefixes, BiConsumer<Bytes, MaskScope> action) {
    Prefix entry = prefixes.maskOf(directory.path());
    if (entry != null) {
      List<String> names =
          directory.path().subList(entry.directoryPath().size(), directory.path().size());
      Bytes scopeName = Bytes.of(Tuple.fromList(entry.directoryPath()).pack());
      action.accept(Bytes.of(Tuple.fromList(names).pack()), MaskScope.ofTuples(scopeName, 0));
    }
  }

  public void learn(List<Attempt> attempts) {
    if (masksAny) {
      learnFrom(() -> attempts.forEach(attempt -> attempt.events().forEach(this::count)));
    }
  }

  private void learnFrom(Runnable counting) {
    int passes = 0;
    do {
      counting.run();
    } while (fields.decide() && ++passes < MOST_PASSES);
  }

  private void count(Event event) {
    MaskedPrefixes prefixes = prefixesOf(event);
    replaceKeys(
        event,
        range -> {
          MaskScope scope = range.single() ? prefixes.of(range.begin()) : null;
          if (scope != null) {
            keys.count(range.begin(), scope);
          }
          return range;
        });
  }

  /** Values that were written to masked keys are zeroed. */
  public Attempt mask(Attempt attempt) {
    if (!masksAny) {
      return attempt;
    }
    List<Event> events = new ArrayList<>();
    ScanJoiner scans = new ScanJoiner();
    for (Event event : attempt.events()) {
      MaskedPrefixes prefixes = prefixesOf(event);
      Event masked = replaceKeys(event, range -> keys.range(range, prefixes));
      int index = events.size();
      int first = event.type().readsRange() ? scans.firstFetch(event, index) : index;
      boolean hidden = !masked.key().equals(event.key()) || !masked.end().equals(event.end());
      events.add(first < index && hidden ? laterFetch(masked, events.get(first), index) : masked);
    }
    return new Attempt(attempt.protocol(), events);
  }

  /** The length of the widest masked prefix that a key is in, or else the key's own length. */
  public int unmaskedLength(@Nullable Bytes tenant, Bytes key) {
    return masksAny
        ? byTenant.getOrDefault(tenant, withoutDirectories).unmaskedLength(key)
        : key.length();
  }

  /**
   * A later fetch of a scan is recognised by its later beginning, which masking would hide. So it
   * is given a beginning just after that of the first fetch.
   */
  private static Event laterFetch(Event fetch, Event first, int index) {
    Bytes begin = Bytes.of(join(first.key().toArray(), Ints.toByteArray(index)));
    return fetch.with(begin, first.end(), null);
  }

  private MaskedPrefixes prefixesOf(Event event) {
    return byTenant.getOrDefault(event.tenant(), withoutDirectories);
  }

  private static Event replaceKeys(Event event, UnaryOperator<Range> change) {
    Commit commit = event.commit();
    if (commit != null) {
      return event.with(event.key(), event.end(), ApplicationKeys.replace(event, commit, change));
    }
    Range read = new Range(event.key(), event.end());
    Range changed = event.type().reads() ? change.apply(read) : read;
    return event.with(changed.begin(), changed.end(), null);
  }
}
