package io.fdblens.ingester.label;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Event;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.Tenants;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Follows the directory layers of the tenants that appear in records, within a budget of reads. */
public final class TenantDirectories {
  private static final int MAX_TENANTS = 5000;
  private static final int MAX_DIRECTORIES = 50_000;
  private static final long RESCAN = 60 * VERSIONS_PER_SECOND;

  /** What the three round trips of a scan count as, in bytes. */
  private static final long SCAN_COST = 1000;

  /**
   * How far scans may run ahead of their budget, so that the tenants in use are found soon after a
   * start.
   */
  private static final long BURST = 15 * VERSIONS_PER_SECOND;

  private final KeySpace source;
  private final BiConsumer<Bytes, Collection<Directory>> listener;
  private final Set<Bytes> seen = new LinkedHashSet<>();

  /** The least recently seen first. */
  private final Map<Bytes, Tenant> tenants = new LinkedHashMap<>(16, 0.75f, true);

  private int directories;
  private long paidUntil;

  private static final class Tenant {
    @Nullable Bytes prefix;
    @Nullable KnownDirectories known;
    long scannedAt;

    int size() {
      return known == null ? 0 : known.all().size();
    }
  }

  public TenantDirectories(KeySpace source, BiConsumer<Bytes, Collection<Directory>> listener) {
    this.source = source;
    this.listener = listener;
  }

  /** Returns whether the attempt has a tenant. */
  public boolean note(Attempt attempt) {
    List<Event> events = attempt.events();
    Bytes tenant = events.isEmpty() ? null : events.get(events.size() - 1).tenant();
    if (tenant != null) {
      seen.add(tenant);
    }
    return tenant != null;
  }

  /** Tells the listener of the directories of the tenants that were noted since the last call. */
  public void refresh(long now) {
    for (Bytes name : seen) {
      Tenant tenant = tenants.get(name);
      boolean due = tenant == null || now - tenant.scannedAt >= RESCAN;
      // A capture has one version, and costs nothing to read.
      if (due && (paidUntil - now < BURST || !source.live())) {
        scan(name, tenant == null ? new Tenant() : tenant, now);
      }
    }
    seen.clear();
    while (tenants.size() > MAX_TENANTS || directories > MAX_DIRECTORIES) {
      var oldest = tenants.entrySet().iterator().next();
      directories -= oldest.getValue().size();
      listener.accept(oldest.getKey(), List.of());
      tenants.remove(oldest.getKey());
    }
  }

  private void scan(Bytes name, Tenant tenant, long now) {
    tenants.putIfAbsent(name.copy(), tenant);
    tenant.scannedAt = now;
    directories -= tenant.size();
    Bytes prefix = Tenants.prefix(source, name);
    // A tenant that was made again under its old name has another prefix.
    boolean replaced = prefix != null && !prefix.equals(tenant.prefix);
    if (prefix != null && replaced) {
      tenant.prefix = prefix;
      tenant.known = new KnownDirectories(source, prefix);
    }
    KnownDirectories known = tenant.known;
    long bytes = SCAN_COST;
    if (prefix != null && known != null) {
      if (known.refresh(now, now) || replaced) {
        listener.accept(name, known.all());
      }
      bytes += known.scannedBytes();
    }
    directories += tenant.size();
    paidUntil =
        Math.max(paidUntil, now) + bytes * VERSIONS_PER_SECOND / KnownDirectories.BYTES_PER_SECOND;
  }
}
