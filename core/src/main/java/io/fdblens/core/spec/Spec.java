package io.fdblens.core.spec;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The spec of a resource, checked and with its defaults filled in. {@link Specs} makes them. To add
 * a field, add a component with a {@link Field} here and run {@code ./fdblens manifests}.
 */
@Rule(
    kind = Rule.Kind.AT_MOST_ONE,
    fields = {"clusterFile", "capture"},
    message = "give clusterFile or capture, not both")
@Rule(
    kind = Rule.Kind.AT_MOST_ONE,
    fields = {"capture", "sampleRate"},
    message = "a capture has no cluster to set sampleRate on; remove sampleRate")
@Rule(
    kind = Rule.Kind.FIRST_NEEDS_SECOND,
    fields = {"maxSamplesPerSecond", "sampleRate"},
    message = "maxSamplesPerSecond lowers sampleRate, so give sampleRate too")
@Rule(
    kind = Rule.Kind.EQUAL_IF_BOTH_GIVEN,
    fields = {"captureMutationValues", "capture_mutation_values"},
    message =
        "captureMutationValues and capture_mutation_values are one setting and disagree; remove one")
public record Spec(
    @Field(
            value = "The label on every row. Default: <namespace>/<name>.",
            maxLength = 320,
            pattern = "^[^\\x00-\\x20\\x7f](?:[^\\x00-\\x1f\\x7f]*[^\\x00-\\x20\\x7f])?$",
            hint = "must be one line of text with no space at either end")
        @Nullable String clusterName,
    @Field(
            value =
                "Carries on the history under clusterName although it is another database's. Give that database's id, which the status ClusterNameTaken shows.",
            maxLength = 64)
        @Nullable String takeOverFrom,
    @Field("Where the cluster file comes from. Give this or capture.")
        @Nullable ClusterFileSpec clusterFile,
    @Field("A capture file to load, in place of a live cluster.") @Nullable Capture capture,
    @Field(
            value =
                "The share of transaction attempts to profile; 0 turns profiling off. Leave it out and the cluster's settings are left alone.",
            min = "0",
            max = "1",
            hint = "must be a fraction from 0 to 1, such as 0.01 for 1%")
        @Nullable Double sampleRate,
    @Field(
            value =
                "A ceiling on sampled attempts a second. While traffic would exceed it, the operator halves the rate as often as needed, and restores it afterwards. Needs sampleRate.",
            min = "1",
            max = "1000000",
            hint = "must be a whole number from 1 to 1000000")
        @Nullable Integer maxSamplesPerSecond,
    @Field(
            value =
                "The size at which FoundationDB trims its profile buffer, as a string such as 100M or a number of bytes. It is set along with sampleRate.",
            byDefault = "100M",
            min = "100k",
            max = "100G",
            hint = "must be a size from 100k to 100G, such as 100M, 100Mi, 100MB or 100MiB")
        Size bufferSize,
    @Field("Whether to store the values that transactions write. Default: false.")
        @Nullable Boolean captureMutationValues,
    @Field(value = "Another spelling of captureMutationValues.", name = "capture_mutation_values")
        @Nullable Boolean captureMutationValuesAlias,
    @Field(
            value =
                "The parts of the key space to label; the longest match wins. Each is a key as fdbcli writes it, or an object with one of text, bytes, tuple and directory, and perhaps a name.",
            maxItems = 1000)
        List<Prefix> prefixes,
    @Field(
            value =
                "Templates for keys, with named ids. The first that matches a key gives it its pattern and decodes it; other keys' patterns are learned.",
            maxItems = 200)
        List<KeyPattern> patterns,
    @Field(value = "Where the history is kept.", byDefault = "{}") ClickHouseSpec clickhouse,
    @Field(value = "How many days rows are kept, counted from their ingestion.", byDefault = "{}")
        Retention retention,
    @Field(
            value =
                "The most that the ingester reads from FoundationDB in 2 seconds, as a string such as 32M or a number of bytes.",
            byDefault = "32M",
            min = "100k",
            max = "1G",
            hint = "must be a size from 100k to 1G, such as 32M, 32Mi, 32MB or 32MiB")
        Size readBudget,
    @Field(value = "Client libraries and TLS.", byDefault = "{}") FoundationDbSpec foundationDB,
    @Field(value = "Settings for the ingester's pod and the profiling Job's.", byDefault = "{}")
        PodOverrides pod,
    @Field(
            value =
                "Stops the operator from changing anything, so that hand edits stand. The ingester keeps running.",
            byDefault = "false")
        boolean suspend,
    @Field(
            value =
                "What deleting this resource does to profiling that it turned on: TurnOff or Retain. History is always kept.",
            byDefault = "TurnOff",
            hint = "must be TurnOff or Retain")
        DeletionPolicy deletionPolicy) {

  /** The constants are spelt as in YAML. */
  public enum DeletionPolicy {
    TurnOff,
    Retain
  }

  public record Capture(
      @Field(
              value = "The PersistentVolumeClaim that holds the file.",
              required = true,
              pattern = KeyRef.NAME,
              hint = KeyRef.NAME_HINT)
          String claimName,
      @Field(
              value = "The file's path within the volume.",
              required = true,
              maxLength = 512,
              pattern = "^(?:[.]?[^./][^/]*/)*[.]?[^./][^/]*$",
              hint = "must be a path within the volume, with no leading '/' and no '..'")
          String path) {}

  public record Retention(
      @Field(
              value = "Days to keep operations and transactions.",
              byDefault = "30",
              min = "1",
              max = "3650",
              hint = DAYS)
          int operations,
      @Field(
              value = "Days to keep mutations and conflict ranges.",
              byDefault = "7",
              min = "1",
              max = "3650",
              hint = DAYS)
          int mutations,
      @Field(
              value = "Days to keep rollups.",
              byDefault = "90",
              min = "1",
              max = "3650",
              hint = DAYS)
          int rollups) {
    static final String DAYS = "must be a number of days from 1 to 3650";
  }

  /** What an empty configuration means. */
  public static Spec defaults() {
    return Specs.config(Map.of());
  }

  public boolean masksKeys() {
    return prefixes.stream().anyMatch(Prefix::mask);
  }

  /** Whether written values are stored, under either spelling. */
  public boolean capturesValues() {
    return Boolean.TRUE.equals(captureMutationValues)
        || Boolean.TRUE.equals(captureMutationValuesAlias);
  }

  public boolean retainsProfiling() {
    return deletionPolicy == DeletionPolicy.Retain;
  }
}
