package io.fdblens.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnginePackageTest {
  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, @chdb/lib-linux-x64-gnu",
    "Linux, aarch64, @chdb/lib-linux-arm64-gnu",
    "Mac OS X, x86_64, @chdb/lib-darwin-x64",
    "Mac OS X, aarch64, @chdb/lib-darwin-arm64",
    "Windows 11, amd64,"
  })
  void eachMachineGetsItsOwnPackage(String os, String architecture, String name) {
    assertThat(
            EnginePackage.of(os, architecture)
                .map(found -> found.specifier().replaceFirst("@\\d.*", ""))
                .orElse(null))
        .isEqualTo(name);
  }

  @Test
  void aLibraryIsRefusedUntilItsChecksumIsPinned() {
    EnginePackage unpinned = EnginePackage.MACOS_ARM64;
    assertThatThrownBy(() -> unpinned.verify("abc", ""))
        .hasMessageContaining("FDBLENS_ENGINE_SHA256=abc");
    assertThatThrownBy(() -> unpinned.verify("abc", "abd")).hasMessageContaining("abc, not abd");
    assertThatCode(() -> unpinned.verify("abc", "abc")).doesNotThrowAnyException();
  }

  @Test
  void theUsersPinDoesNotOverrideTheReleases() {
    assertThatThrownBy(() -> EnginePackage.LINUX_X64.verify("abc", "abc"))
        .hasMessageContaining("not 36ad4e99");
  }
}
