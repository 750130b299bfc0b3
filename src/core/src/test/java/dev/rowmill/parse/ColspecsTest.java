package dev.rowmill.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowmill.spec.BadRequestException;
import dev.rowmill.spec.Bounds;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.Values;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColspecsTest {
  @ParameterizedTest
  @CsvSource({"1,1,1", "2,1,2", "3,2,3", "7,5,8", "10,7,12", "20,14,25", "1000000,700000,1299999"})
  void stringLengthsArePigs(int size, int min, int max) {
    assertThat(Colspecs.column("c", "s:" + size + ":5:z:7"))
        .isEqualTo(
            new Column(
                "c",
                new Values.Keyed(
                    Domain.Strings.letters(new Bounds(min, max), 5), new Distribution.Zipf(1)),
                0.07));
  }

  @ParameterizedTest
  @CsvSource({
    "string:20:1000:zipf:7,s:20:1000:z:7",
    "INT:0:1K:Uniform:5%,i:1:1000:u:5",
    "bdouble:1:1e3:u:0,bd:1:1000:u:0",
    "map:10:0:u:0,m:10:1:z:0",
    "'l:1:9:u:0\r',l:1:9:u:0"
  })
  void otherSpellingsMeanTheSame(String spelling, String plain) {
    assertThat(Colspecs.column("c", spelling)).isEqualTo(Colspecs.column("c", plain));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          s:20:1000:z              | expected type:average_size:cardinality:distribution:percent_null
          s:20:1000:z:0:Names.txt  | Names.txt: No such file
          m:20:1000:z:0:names.txt  | takes no mapping file
          i:1:5:u:0 i:1:5:u:0      | an argument of its own
          x:1:5:u:0                 | the type must be
          :1:5:u:0                 | the type must be
          b:1:5:u:0                | the type must be
          i:1:5:n:0                | the distribution must be
          i:one:5:u:0              | the average size 'one' is not a whole number
          i:1:-5:u:0               | the cardinality '-5' is negative
          i:1:0:u:0                | the cardinality of ints must be from 1 to
          i:1:3000000000:u:0       | from 1 to 2,147,483,648, but is 3,000,000,000
          l:1:1e19:u:0             | more than the limit of 2^63 - 1
          f:1:33554433:u:0         | floats must be from 1 to 33,554,432
          d:1:1e16:u:0             | doubles must be from 1 to 4,294,967,296,000,000
          s:2:2757:u:0             | strings of 1 to 2 letters must be from 1 to 2,756
          bs:1:53:u:0              | must be from 1 to 52,
          s:0:5:u:0                | the average size must be from 1 to 1,000,000
          m:4000000000:5:u:0       | the average size must be from 1 to 1,000,000
          bm:1000000:5:u:0         | largest possible value must be from 1 to 64,000,000
          bbbbbbbi:1:5:u:0         | depth of bags
          i:1:5:u:101              | from 0 to 100, but is '101'
          i:1:5:u:-1               | from 0 to 100, but is '-1'
          i:1:5:u:NaN              | from 0 to 100
          """)
  void aFaultNamesItsColspecAndCause(String colspec, String cause) {
    assertThatThrownBy(() -> Colspecs.parse(0, 1, List.of("i:1:5:u:0", colspec)))
        .isInstanceOf(BadRequestException.class)
        .hasMessageStartingWith("colspec 2 '" + colspec + "': ")
        .hasMessageContaining(cause);
  }

  @Test
  void anAbsurdRowOrArrayIsRefusedAtOnce() {
    assertThatThrownBy(() -> Colspecs.parse(0, 1, Collections.nCopies(50, "s:1000000:5:u:0")))
        .hasMessageContaining("widest possible row");
    assertThatThrownBy(() -> new Bounds(0, Integer.MAX_VALUE))
        .hasMessageContaining("from 0 to 2,000,000");
  }
}
