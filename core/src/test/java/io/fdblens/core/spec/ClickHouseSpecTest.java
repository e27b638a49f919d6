package io.fdblens.core.spec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClickHouseSpecTest {
  @ParameterizedTest
  @CsvSource({
    "http://clickhouse:8123, http://clickhouse.shop.svc:8123",
    "https://click-house, https://click-house.shop.svc",
    "http://clickhouse.analytics:8123, http://clickhouse.analytics:8123",
    "http://localhost:8123, http://localhost:8123",
    "http://10.0.0.1:8123, http://10.0.0.1:8123",
    "http://[::1]:8123, http://[::1]:8123"
  })
  void aBareServiceNameIsLookedUpBesideTheResource(String written, String used) {
    assertThat(ClickHouseSpec.qualified(written, "shop")).isEqualTo(used);
  }
}
