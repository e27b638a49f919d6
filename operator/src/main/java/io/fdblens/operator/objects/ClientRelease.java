package io.fdblens.operator.objects;

import com.google.common.base.Splitter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A FoundationDB release to take a client library from. Patch releases share a protocol, so one
 * library serves a whole minor release, such as 7.3.
 */
record ClientRelease(String version, int major, int minor, int patch) {
  /**
   * The primary library, which loads the others, must be at least as new as fdb-java. So this one
   * is always loaded.
   */
  private static final String ALWAYS = "7.3";

  private static final List<String> BUILT_IN =
      List.of("7.1.67", "7.2.9", "7.3.79", "7.4.6", "8.0.0");

  static ClientRelease parse(String version) {
    List<String> parts = Splitter.onPattern("[.-]").splitToList(version);
    return new ClientRelease(
        version,
        Integer.parseInt(parts.get(0)),
        Integer.parseInt(parts.get(1)),
        Integer.parseInt(parts.get(2)));
  }

  /** The protocols that a pod needs for these releases. */
  static List<String> protocols(List<String> asked, List<String> ofCluster) {
    return Stream.concat(
            Stream.concat(asked.stream(), ofCluster.stream()).map(v -> parse(v).protocol()),
            Stream.of(ALWAYS))
        .distinct()
        .toList();
  }

  /**
   * For each protocol, the first usable release among the preferred, or else a built-in one. The
   * newest comes first and is the primary: an older primary needs functions that 8.0 has dropped.
   */
  static List<ClientRelease> choose(List<String> protocols, Stream<List<String>> preferred) {
    Map<String, ClientRelease> chosen = new HashMap<>();
    Stream.concat(preferred, Stream.of(BUILT_IN))
        .flatMap(List::stream)
        .map(ClientRelease::parse)
        .filter(release -> release.isUsable() && protocols.contains(release.protocol()))
        .forEach(release -> chosen.putIfAbsent(release.protocol(), release));
    return chosen.values().stream()
        .sorted(
            Comparator.comparingInt(ClientRelease::major)
                .thenComparingInt(ClientRelease::minor)
                .reversed())
        .toList();
  }

  String protocol() {
    return major + "." + minor;
  }

  /**
   * 7.1 has no image to copy from before 7.1.60. A 7.3 library may be the primary, and so must be
   * about as new as fdb-java.
   */
  private boolean isUsable() {
    return switch (protocol()) {
      case "7.1" -> patch >= 60;
      case "7.3" -> patch >= 78;
      default -> true;
    };
  }

  /** No release of 7.2 has a monitor image. */
  boolean hasMonitorImage() {
    return !protocol().equals("7.2");
  }

  boolean isAmd64Only() {
    return major < 7 || (major == 7 && (minor < 3 || (minor == 4 && patch < 6)));
  }
}
