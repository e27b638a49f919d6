package io.fdblens.engine;

import java.util.Arrays;
import java.util.Optional;

/** The npm package that holds the engine for one kind of machine. */
enum EnginePackage {
  LINUX_X64(
      "Linux",
      "amd64",
      "linux-x64-gnu",
      "36ad4e999882821ef13cf2d0f52c93f48e6ee1b4498b35a201c23ce4b8d15bf5"),
  LINUX_ARM64("Linux", "aarch64", "linux-arm64-gnu", ""),
  MACOS_X64("Mac OS X", "x86_64", "darwin-x64", ""),
  MACOS_ARM64("Mac OS X", "aarch64", "darwin-arm64", "");

  /** The variable in which a user pins a library that has no checksum here. */
  static final String CHECKSUM_VARIABLE = "FDBLENS_ENGINE_SHA256";

  private static final String VERSION = "26.7.3-stable.1";

  private final String os;
  private final String architecture;
  private final String platform;

  /** Of the library in the package, or empty until someone has fetched it and pinned it here. */
  private final String sha256;

  EnginePackage(String os, String architecture, String platform, String sha256) {
    this.os = os;
    this.architecture = architecture;
    this.platform = platform;
    this.sha256 = sha256;
  }

  /** By Java's properties os.name and os.arch. */
  static Optional<EnginePackage> of(String os, String architecture) {
    return Arrays.stream(values())
        .filter(one -> one.os.equals(os) && one.architecture.equals(architecture))
        .findFirst();
  }

  String specifier() {
    return "@chdb/lib-" + platform + "@" + VERSION;
  }

  /** What npm pack calls it. */
  String tarball() {
    return "chdb-lib-" + platform + "-" + VERSION + ".tgz";
  }

  /** A Mac can run Java for both architectures from one cache, so the names differ. */
  String cachedName() {
    return "libchdb-" + VERSION + (this == LINUX_X64 ? "" : "-" + platform) + ".so";
  }

  /**
   * No library is run unless its checksum is the pinned one. The user's pin counts only where there
   * is none here.
   *
   * @throws IllegalStateException if it is not
   */
  void verify(String found, String pinnedByUser) {
    String pinned = sha256.isEmpty() ? pinnedByUser.strip() : sha256;
    if (pinned.isEmpty()) {
      throw new IllegalStateException(
          "This release has no checksum for the library in %s. If you trust what npm fetched, run again with %s=%s. Or put clickhouse on the PATH"
              .formatted(specifier(), CHECKSUM_VARIABLE, found));
    }
    if (!found.equals(pinned)) {
      throw new IllegalStateException(
          "The library in %s has SHA-256 %s, not %s".formatted(specifier(), found, pinned));
    }
  }
}
