package io.fdblens.operator.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrdTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"crds/profileanalyzers.fdblens.io.yaml", "manifests/chart/files/crd.yaml"})
  void theCommittedCrdIsWhatTheJavaTypesGive(String file) throws IOException {
    Path crd = Path.of(System.getProperty("fdblens.root"), file);
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(crd, CrdGenerator.crd());
    }
    assertThat(crd).as("stale; run this test with -Dregenerate").hasContent(CrdGenerator.crd());
  }

  @Test
  void theCrdFitsClientSideApplyWithRoomToGrow() throws IOException {
    assertThat(CrdGenerator.crd().length()).isLessThan(262_144 / 4);
  }
}
