package io.egret.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Modules depend only on those that the root POM lists before them. */
class ModuleOrderTest {
  private static List<String> modules;

  @BeforeAll
  static void read() throws IOException {
    modules =
        Pattern.compile("<module>(.+)</module>")
            .matcher(Files.readString(Path.of("../pom.xml")))
            .results()
            .map(module -> module.group(1))
            .filter(module -> Files.isDirectory(Path.of("..", module, "src/main/java")))
            // The console has no classes.
            .filter(module -> !module.equals("console"))
            .toList();
  }

  @Test
  void dependenciesPointOneWay() {
    for (int i = 0; i <= modules.indexOf("cli"); i++) {
      assertThat(MainClasses.ALL).anyMatch(in(modules.subList(i, i + 1)));
      noClasses()
          .that(in(modules.subList(i, i + 1)))
          .should()
          .dependOnClassesThat(in(modules.subList(i + 1, modules.size())))
          .check(MainClasses.ALL);
    }
  }

  @Test
  void theModulesBelowTheCoprocessorsKnowNoHadoop() {
    noClasses()
        .that(in(modules.subList(0, modules.indexOf("hbase-coprocessors"))))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.apache.hadoop..", "org.apache.phoenix..", "java.net..")
                .and(not(equivalentTo(URLEncoder.class))))
        .check(MainClasses.ALL);
  }

  private static DescribedPredicate<JavaClass> in(List<String> chosen) {
    return DescribedPredicate.describe(
        "are in " + chosen,
        type ->
            type.getSource().isPresent()
                && chosen.stream()
                    .anyMatch(
                        module ->
                            type.getSource()
                                .get()
                                .getUri()
                                .toString()
                                .contains("/" + module + "/target/")));
  }
}
