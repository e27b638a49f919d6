package io.fdblens.cli.filter;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Matches typed filters with the values in a window. Whatever a report prints is understood: a
 * tenant before a key or a pattern, a directory's path, a tuple, a template's text and a range.
 */
public final class FilterResolver {
  public static final String KEY = "key";
  private static final String TENANT = "tenant";

  /** Tenants come before the filters whose values can name one. */
  public static final List<String> FILTERS =
      List.of(TENANT, "datacenter", "name", "shape", "prefix", "pattern", KEY);

  private static final String NO_TENANT = "(none)";
  private static final String AFTER_TENANT = ": ";

  private final FilterValues values;
  private final Map<String, List<String>> applied = new HashMap<>();
  private final Map<String, List<String>> shown = new HashMap<>();
  private final Map<List<String>, Boolean> matches = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  private FilterResolver(FilterValues values) {
    this.values = values;
  }

  /** The typed values are by filter, with at most one key. */
  public static ResolvedFilters resolve(FilterValues values, Map<String, List<String>> typed) {
    FilterResolver resolver = new FilterResolver(values);
    for (String filter : FILTERS) {
      for (String value : typed.getOrDefault(filter, List.of())) {
        if (filter.equals(KEY)) {
          resolver.addKey(value);
        } else {
          resolver.addName(filter, value);
        }
      }
    }
    return new ResolvedFilters(resolver.applied, resolver.shown, resolver.warnings);
  }

  private void addName(String filter, String typed) {
    String value = anyMatches(filter, typed) ? typed : typed.strip();
    if (filter.equals("pattern") && !anyMatches(filter, value)) {
      value = afterTenant(value);
    }
    if (!anyMatches(filter, value)) {
      warn(filter, typed, "Nothing in this window");
    }
    add(filter, value, value);
  }

  /** Asks ClickHouse once for each filter and value. */
  private boolean anyMatches(String filter, String value) {
    return matches.computeIfAbsent(
        List.of(filter, value), unused -> values.anyMatches(filter, value));
  }

  private void addKey(String typed) {
    String text = afterTenant(typed);
    if (text.isEmpty() || text.equals("(empty key)")) {
      throw new Problem(
          BadInput.USAGE, "--key needs some bytes: every key starts with the empty one");
    }
    KeyLookup.Reading key =
        KeyLookup.find(values, text, applied.getOrDefault(TENANT, List.of()))
            .orElseThrow(
                () ->
                    new Problem(
                        BadInput.USAGE,
                        "in --key, write \\xNN for a byte and \\\\ for a backslash, or paste a key from a report"));
    if (!key.seen()) {
      warn(KEY, typed, "No key in this window's rankings");
    }
    if (!key.tenant().isEmpty()) {
      keepTenant(key.tenant());
    }
    add(KEY, key.escaped(), text);
  }

  /** If the text starts with a tenant, it keeps that tenant alone and returns the rest. */
  private String afterTenant(String text) {
    int end = text.indexOf(AFTER_TENANT);
    if (end < 0 || !anyMatches(TENANT, text.substring(0, end))) {
      return text;
    }
    keepTenant(text.substring(0, end));
    return text.substring(end + AFTER_TENANT.length());
  }

  /** Most clusters have no tenants, so being outside them is not worth showing. */
  private void keepTenant(String tenant) {
    applied.put(TENANT, List.of(tenant));
    if (!tenant.equals(NO_TENANT) || shown.containsKey(TENANT)) {
      shown.put(TENANT, List.of(tenant));
    }
  }

  private void add(String filter, String appliedValue, String shownValue) {
    applied.computeIfAbsent(filter, unused -> new ArrayList<>()).add(appliedValue);
    shown.computeIfAbsent(filter, unused -> new ArrayList<>()).add(shownValue);
  }

  private void warn(String filter, String typed, String nothing) {
    List<String> nearest = values.nearest(filter, typed);
    Optional<String> rightFilter =
        FILTERS.stream()
            .filter(other -> !other.equals(filter) && !other.equals(KEY))
            .filter(other -> anyMatches(other, typed.strip()))
            .findFirst();
    warnings.add(
        "%s matches --%s %s.".formatted(nothing, filter, ShellWords.quoted(typed))
            + rightFilter.map(other -> " It is a value of --" + other + ".").orElse("")
            + (nearest.isEmpty() ? "" : " The nearest are: " + ShellWords.listed(nearest)));
  }
}
