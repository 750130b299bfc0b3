package dev.rowmill.internal.literal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.spec.BadRequestException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({
    "0,0",
    "10M,10000000",
    "2.5B,2500000000",
    "1_000_000,1000000",
    "1e9,1000000000",
    "3k,3000",
    "1T,1000000000000",
    "9223372036854775807,9223372036854775807"
  })
  void readsCounts(String text, long count) {
    assertThat(Quantities.parseCount(text)).isEqualTo(count);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ten",
        "1.5",
        "1,000",
        "-1",
        "10MB",
        "9223372036854775808",
        "1e999",
        "1e-999",
        "0x10"
      })
  void refusesWhatIsNoCount(String text) {
    assertThatThrownBy(() -> Quantities.parseCount(text))
        .isInstanceOf(BadRequestException.class)
        .hasMessageContaining("'" + text + "'");
  }

  @ParameterizedTest
  @CsvSource({
    "4096,4096",
    "7B,7",
    "1GB,1000000000",
    "1GiB,1073741824",
    "1.5 mb,1500000",
    "64M,64000000",
    "0.1KiB,102"
  })
  void readsSizes(String text, long bytes) {
    assertThat(Quantities.parseBytes(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({"0,0 B", "999,999 B", "1000,1.0 kB", "999999,1.0 MB", "5.96e9,6.0 GB"})
  void writesSizes(double bytes, String text) {
    assertThat(Quantities.formatBytes(bytes)).isEqualTo(text);
  }
}
