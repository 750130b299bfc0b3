package dev.rowmill.direct;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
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
              "spec literal time regex random distribution batch text entry storage input domain mapping change graph expr bind plan generate order join work language parse stats",
              "java.. org.jspecify.. com.fasterxml.jackson.core.. de.siegmar.. net.datafaker..  org.apache.commons.. org.snakeyaml.. com.anyascii.. org.apache.lucene.. org.threeten.."),
          new Layer(
              "encode delimited sql avro arrow table parquet format write message rows",
              "com.fulcrumgenomics.. com.github.luben.. com.google.flatbuffers.. org.apache.arrow.flatbuf.. org.apache.avro.. org.apache.parquet.. org.xerial.snappy.."),
          new Layer("job folder stream", "com.fasterxml.jackson.."),
          new Layer("connector pipeline beam", "org.apache.beam.sdk.. org.joda.. org.slf4j.."),
          new Layer("report cli", "picocli.. me.tongfei.. org.jline.."),
          new Layer("draft ddl profile importer", "net.sf.jsqlparser.. org.duckdb.."),
          new Layer("direct", "org.apache.beam.runners.direct.."),
          new Layer(
              "s3 iceberg delta kafka",
              "software.amazon.awssdk.. org.apache.iceberg.. io.delta.kernel.. org.apache.kafka.."));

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

  /** The API's records are checked by internal code, which in turn reads them. */
  @Test
  void internalPackagesFormNoCycle() {
    slices().matching("dev.rowmill.internal.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theApiNamesNoInternalType() {
    List<JavaClass> api =
        PRODUCT.stream()
            .filter(type ->
                type.getPackageName().matches("dev\\.rowmill\\.(spec|parse|format|rows|beam)"))
            .toList();
    assertThat(api).hasSizeGreaterThan(50);
    assertThat(
            api.stream()
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
        .noneMatch(type -> type.getName().contains(".rowmill.internal."));
  }
}
