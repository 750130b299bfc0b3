package dev.rowmill.example;

import dev.rowmill.beam.GenerateRows;
import dev.rowmill.parse.Colspecs;
import dev.rowmill.spec.Column;
import dev.rowmill.spec.Distribution;
import dev.rowmill.spec.Domain;
import dev.rowmill.spec.ScalarType;
import dev.rowmill.spec.Spec;
import dev.rowmill.spec.Table;
import dev.rowmill.spec.Values;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Generates orders whose products are skewed, and writes how many items of each product were sold.
 */
public final class TopProducts {
  private TopProducts() {}

  /** Takes the file to write, and then any options of Beam's. */
  public static void main(String[] args) {
    Spec spec =
        Spec.of(
            42,
            new Table(
                "orders",
                20_000,
                List.of(
                    Colspecs.column("product", "s:8:10:z:0"),
                    new Column(
                        "quantity",
                        new Values.Keyed(
                            Domain.Range.integers(ScalarType.INT, 1, 5),
                            new Distribution.Uniform()),
                        0))));

    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(Arrays.copyOfRange(args, 1, args.length)).create());
    pipeline
        .apply(GenerateRows.from(spec))
        .apply(
            "Items",
            MapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.strings(), TypeDescriptors.integers()))
                .via(order -> KV.of(order.getString("product"), order.getInt32("quantity"))))
        .apply(Sum.integersPerKey())
        .apply(
            "Lines",
            MapElements.into(TypeDescriptors.strings())
                .via(sold -> sold.getKey() + "," + sold.getValue()))
        .apply(TextIO.write().to(args[0]).withoutSharding());
    pipeline.run().waitUntilFinish();
  }
}
