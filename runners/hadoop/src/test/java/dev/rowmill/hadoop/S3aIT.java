package dev.rowmill.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.cli.Console;
import dev.rowmill.cli.Main;
import dev.rowmill.contract.S3Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hadoop's own s3a://, whose rename fails where the target exists. */
@Tag("installed")
class S3aIT {
  @Test
  void aFileIsReplacedAndAFolderIsResumed(@TempDir Path dir) throws Exception {
    try (S3Server s3 = new S3Server(dir.resolve("s3"))) {
      S3Server.use(s3.endpoint());
      String job =
          "-D fs.s3a.endpoint="
              + s3.endpoint()
              + " -D fs.s3a.endpoint.region=us-east-1 -D fs.s3a.path.style.access=true -D fs.s3a.input.stream.type=classic"
              + " -D fs.s3a.aws.credentials.provider=software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider -e 1 i:1:1:u:0 ";
      run(dir, job + "-r 1 -f s3a://lake/one/rows");
      run(dir, job + "-r 3 -f s3a://lake/one/rows");
      run(dir, job + "-r 4 -m 2 -f s3a://lake/folder");
      Map<String, String> whole = s3.digests("folder");
      // An interrupted run leaves its plan staged, and the one that resumes it stages that again.
      s3.put("folder/_temporary/plan-" + planId(s3) + "/plan.json", new byte[0]);
      s3.client().deleteObject(request -> request.bucket(S3Server.BUCKET).key("folder/part-00001"));
      run(dir, job + "-r 4 -m 2 -f s3a://lake/folder --resume");

      assertThat(new String(s3.read("one/rows"), UTF_8)).hasLineCount(3);
      assertThat(s3.digests("folder")).isEqualTo(whole);
    }
  }

  /** A plan's id is the digest of its JSON without blanks. */
  private static String planId(S3Server s3) throws IOException {
    String plan =
        new ObjectMapper().readTree(s3.read("folder/_manifest.json")).get("plan").toString();
    return UUID.nameUUIDFromBytes(plan.getBytes(UTF_8)).toString().replace("-", "");
  }

  private static void run(Path dir, String arguments) {
    assertThat(
            Main.run(
                arguments.split(" ", -1),
                new Console(
                    dir,
                    InputStream.nullInputStream(),
                    Channels.newChannel(OutputStream.nullOutputStream()))))
        .as(arguments)
        .isZero();
  }
}
