package io.fdblens.core.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTextTest {
  @Test
  void writesKeysAsFdbcliDoes() {
    assertThat(KeyText.escape(new byte[] {0x15, 'a', '\\', ' ', '\n', 0x7f, (byte) 0xfe}))
        .isEqualTo("\\x15a\\\\ \\x0a\\x7f\\xfe");
  }

  @Test
  void readsUpperCaseHexAndUtf8() {
    assertThat(KeyText.parse("\\xFEé")).containsExactly(0xfe, 0xc3, 0xa9);
  }

  @Test
  void anyKeySurvivesBeingShownAndTypedBack() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      byte[] key = new byte[random.nextInt(20)];
      random.nextBytes(key);
      assertThat(KeyText.escape(key)).matches("[ -~]*");
      assertThat(KeyText.parse(KeyText.escape(key))).isEqualTo(key);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\\", "\\x1", "\\xzz", "\\n"})
  void refusesABackslashThatStartsNoEscape(String text) {
    assertThatThrownBy(() -> KeyText.parse(text)).hasMessageContaining("starts no escape");
  }
}
