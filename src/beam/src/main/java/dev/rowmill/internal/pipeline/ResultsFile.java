package dev.rowmill.internal.pipeline;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowmill.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Brings the results of a {@link RunWork} back in a file, which is the only way from a runner. The
 * workers and this machine must all see the folder.
 */
public final class ResultsFile
    extends PTransform<PCollection<KV<Integer, Serializable>>, PCollection<Void>> {
  private static final long serialVersionUID = 1;

  private final Storage folder;
  private final String file = ".rowmill-results-" + UUID.randomUUID();

  public ResultsFile(Storage folder) {
    this.folder = folder;
  }

  @Override
  public PCollection<Void> expand(PCollection<KV<Integer, Serializable>> results) {
    return results
        .apply("OneKey", WithKeys.of(0))
        .apply("All", GroupByKey.create())
        .apply("Write", ParDo.of(new WriteFn(folder, file)));
  }

  /**
   * Reads the results, in the order of their groups, once the pipeline is done; and deletes their
   * file.
   */
  public <R> List<R> take(Class<R> type) throws IOException {
    try (InputStream in = folder.open(file, 0)) {
      return new ObjectMapper().readerForListOf(type).readValue(in);
    } finally {
      folder.delete(List.of(file));
    }
  }

  static final class WriteFn extends DoFn<KV<Integer, Iterable<KV<Integer, Serializable>>>, Void> {
    private static final long serialVersionUID = 1;
    private final Storage folder;
    private final String file;

    WriteFn(Storage folder, String file) {
      this.folder = folder;
      this.file = file;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      SortedMap<Integer, Serializable> results = new TreeMap<>();
      context
          .element()
          .getValue()
          .forEach(result -> results.put(result.getKey(), result.getValue()));
      // An earlier attempt may have left one.
      folder.delete(List.of(file));
      new ObjectMapper()
          .writeValue(Channels.newOutputStream(folder.create(file)), results.values());
    }
  }
}
