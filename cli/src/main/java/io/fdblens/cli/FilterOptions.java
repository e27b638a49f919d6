package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The filters as they were typed, as a mixin. */
final class FilterOptions {
  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Keep the transactions of this name. Repeatable.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--shape",
      paramLabel = "SHAPE",
      description = "Keep the transactions of this shape. Repeatable.")
  private List<String> shapes = new ArrayList<>();

  @Option(names = "--tenant", paramLabel = "NAME", description = "Keep this tenant. Repeatable.")
  private List<String> tenants = new ArrayList<>();

  @Option(
      names = "--prefix",
      paramLabel = "NAME",
      description = "Keep this prefix and those below it. Repeatable.")
  private List<String> prefixes = new ArrayList<>();

  @Option(names = "--pattern", paramLabel = "NAME", description = "Keep this pattern. Repeatable.")
  private List<String> patterns = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description =
          "Keep the keys that start so, written as a report or fdbcli prints them. Not for compare.")
  private @Nullable String key;

  @Option(
      names = "--datacenter",
      paramLabel = "NAME",
      description = "Keep this data centre's clients. Repeatable.")
  private List<String> datacenters = new ArrayList<>();

  boolean hasKey() {
    return key != null;
  }

  Map<String, List<String>> typed() {
    Map<String, List<String>> typed =
        Map.of(
            "name", names,
            "shape", shapes,
            "tenant", tenants,
            "prefix", prefixes,
            "pattern", patterns,
            "key", key == null ? List.of() : List.of(key),
            "datacenter", datacenters);
    // An unset shell variable must not pass for a filter.
    typed.forEach(
        (filter, values) -> {
          if (values.stream().anyMatch(String::isEmpty)) {
            throw new Problem(BadInput.USAGE, "--" + filter + " is empty");
          }
        });
    return typed;
  }
}
