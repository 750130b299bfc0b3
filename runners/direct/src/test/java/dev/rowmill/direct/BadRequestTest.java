package dev.rowmill.direct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowmill.contract.Program.Exit;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadRequestTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          -r 5 -f out s:20:1000                          | colspec 1 's:20:1000': expected type:average_size
          -r 5 -f out -m 2 i:1:5:u:0 i:1:3B:u:0          | colspec 2 'i:1:3B:u:0': the cardinality of ints must be from 1 to 2,147,483,648
          -r 5 -f out s:1:53:u:0                         | must be from 1 to 52, but is 53
          -r 5 -f out i:1:5:u:101                        | must be from 0 to 100, but is '101'
          -r 5 -f out s:4000000000:5:u:0                 | the average size must be from 1 to 1,000,000
          -r 5 -f out                                    | no columns
          -f out i:1:5:u:0                               | no row count
          -r five -f out i:1:5:u:0                       | 'five' is not a whole number
          -r 5 -r 6 -f out i:1:5:u:0                     | should be specified only once
          -r 5 -e x -f out i:1:5:u:0                     | '--seed': 'x'
          -r 5 -f out --bogus i:1:5:u:0                  | unknown option '--bogus'
          -r 5 -f out --bogus -m 2 i:1:5:u:0             | unknown option '--bogus'
          -r 5 -f out -x -m 2 i:1:5:u:0                  | unknown option '-x'
          -r 5 -f out --targetParallelism=2 i:1:5:u:0    | Beam's own need -m or --runner
          -r 5 -f out -m 2 --targetParallelism=x i:1:5:u:0 | targetParallelism
          -r 5 -f out -m 2 --targetParallelism=0 i:1:5:u:0 | targetParallelism
          -r 5 -f out --runner=NoRunner i:1:5:u:0        | NoRunner
          -r 5 -f out -s 7 i:1:5:u:0                     | the separator '7' can occur in the values of column c1
          -r 5 -f out -m 2 -s \\u0002 i:1:5:u:0 bi:1:5:u:0 | the separator '\\u0002' can occur in the values of column c2
          -r 5 -f out -s ab i:1:5:u:0                    | one character
          -r 5 -f out --range 2:6 i:1:5:u:0              | --range: the end of the row range must be from 0 to 5, but is 6
          -r 5 -f out --range 4:2 i:1:5:u:0              | must be from 0 to 2, but is 4
          -r 5 -f out --range 4 i:1:5:u:0                | expected FROM:TO
          -r 5 -f out --null NA s:2:2756:u:0             | could look like a null
          -r 5 -f out.csv i:1:5:u:9                      | would be a blank line
          -r 330.000 i:1:5:u:0                           | write 330000 for thousands
          -r 5 -m 2 i:1:5:u:0                            | name it with -f
          -r 5 -f out --file-size 1GB i:1:5:u:0          | --file-size is for a folder
          -r 5 -f out -m 2 --file-size huge i:1:5:u:0    | 'huge' is not a size
          -r 1T -f out -m 2 --file-size 1KB i:1:5:u:0    | the limit is 1,000,000
          -r 5 --overwrite i:1:5:u:0                     | --overwrite needs a file or folder
          -r 5 -f out --mapping fast i:1:5:u:0           | expected auto, side-input, join or computed
          -r 5 -f out -m 2 --mapping side-input s:20:1B:u:0 | the mapping tables need 45.0 GB
          -r 5 -f out --mapping side-input --mapping-memory 1KB d:1:999:u:0 | but the mapping memory is 1.0 kB
          -r 5 -f out.orc i:1:5:u:0                      | cannot write 'out.orc' as .orc
          -r 5 -f out.csv --format parquet i:1:5:u:0     | --format parquet contradicts the name 'out.csv'
          -r 5 -f out.csv --compression gzip i:1:5:u:0   | --compression gzip contradicts the name 'out.csv'
          -r 5 -f out.parquet.gz i:1:5:u:0               | compressed inside the file
          -r 5 -f out --compression snappy i:1:5:u:0     | text can be compressed with gzip or zstd
          -r 5 -f out.jsonl -s , i:1:5:u:0               | -s is for delimited text
          -r 5 -f out --header i:1:5:u:0                 | --header is for --format csv and tsv
          -r 5 -f out --null 3 i:1:5:u:9                 | could look like a null
          -r 5 -f out -m 2 --format sql i:1:5:u:0        | a script for psql is one stream
          -r 5 -f out --mapping join s:5:5:u:0           | --mapping join needs a runner
          -r 5 -f out --size 1GB i:1:5:u:0               | leave out -r
          -r 5 -f out -i in i:1:5:u:0                    | leave out -r
          -f out.parquet -i in i:1:5:u:0                 | -i is for delimited text
          -f out -i in i:1:5:u:0                         | in: No such file or directory
          -f out -i /dev/null i:1:5:u:0                  | is a pipe or device
          -f out missing.yaml                            | missing.yaml: No such file or directory
          -r 5 -f out.bz2 -m 1 i:1:5:u:0                 | as .bz2
          -r 5 --output=~/x i:1:5:u:0                    | did not expand the ~
          -r 5 -overwrite i:1:5:u:0                      | did you mean --overwrite?
          -r 5 -f out -m 1 --streaming i:1:5:u:0         | Rowmill is a batch job
          -r 5 --mapping computed --mapping-memory 1GB i:1:5:u:0 | leave out --mapping-memory
          -r 5 --mapping side-input --mapping-memory 900TB d:1:1T:u:0 | more than Java's heap
          -r 900T -f out s:99:5:u:0                      | but only
          stats -r 5 --mapping join s:5:5:u:0            | stats has no join
          preview -r 1M --range 0:1M i:1:5:u:0           | the rows of a preview
          verify .                                       | it is no folder that Rowmill wrote
          -r 5 -f out/ i:1:5:u:0                         | is a folder
          """)
  void isRefusedInOneLineAndWritesNothing(String arguments, String cause) throws Exception {
    Exit exit = InProcess.rowmill(dir, arguments);
    assertThat(exit.err()).startsWith("rowmill: ").contains(cause).hasLineCount(1);
    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.out()).isEmpty();
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void noArgumentsShowTheHelp() throws Exception {
    assertThat(InProcess.rowmill(dir, ""))
        .isEqualTo(new Exit(2, "", InProcess.rowmill(dir, "--help").out()));
  }
}
