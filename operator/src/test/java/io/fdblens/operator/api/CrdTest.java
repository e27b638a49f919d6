package io.fdblens.operator.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CrdTest {
  private static final Path CRD =
      Path.of(System.getProperty("fdblens.root"), "crds/profileanalyzers.fdblens.io.yaml");

  @Test
  void theCommittedCrdIsWhatTheJavaTypesGive() throws IOException {
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(CRD, CrdGenerator.crd());
    }
    assertThat(CRD).as("stale; run this test with -Dregenerate").hasContent(CrdGenerator.crd());
  }

  @Test
  void theCrdFitsClientSideApplyWithRoomToGrow() throws IOException {
    assertThat(CrdGenerator.crd().length()).isLessThan(262_144 / 4);
  }
}
