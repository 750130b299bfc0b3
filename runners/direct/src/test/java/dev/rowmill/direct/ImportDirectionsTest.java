package dev.rowmill.direct;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ImportDirectionsTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/rowmill/contract/"))
          .importPackages("dev.rowmill");

  private record Layer(String packages, String libraries) {}

  /** Each layer may import those before it, and their libraries. */
  private static final List<Layer> LAYERS =
      List.of(
          new Layer(
              "spec random distribution batch text entry input domain mapping expr generate plan join parse stats",
              "java.. org.jspecify.. com.fasterxml.jackson.core.. de.siegmar.. net.datafaker.. net.sf.jsqlparser.. org.apache.commons.. org.snakeyaml.."),
          new Layer(
              "encode avro parquet format write",
              "com.github.luben.. org.apache.avro.. org.apache.parquet.. org.xerial.snappy.."),
          new Layer(
              "storage folder pipeline beam",
              "org.apache.beam.sdk.. com.fasterxml.jackson.. org.joda.. org.slf4j.."),
          new Layer("report cli", "picocli.. me.tongfei.. org.jline.."),
          new Layer("direct", "org.apache.beam.runners.direct.."));

  @Test
  void importsPointOneWay() {
    List<String> allowed = new ArrayList<>();
    for (Layer layer : LAYERS) {
      String[] own =
          Stream.of(layer.packages().split(" "))
              .map(name -> "dev.rowmill.." + name)
              .toArray(String[]::new);
      allowed.addAll(List.of(own));
      allowed.addAll(List.of(layer.libraries().split(" ")));
      classes()
          .that()
          .resideInAnyPackage(own)
          .should()
          .onlyDependOnClassesThat(resideInAnyPackage(allowed.toArray(String[]::new)))
          .check(PRODUCT);
    }
    classes().should().resideInAnyPackage(allowed.toArray(String[]::new)).check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.rowmill.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
