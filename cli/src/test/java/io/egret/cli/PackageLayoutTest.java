package io.egret.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * In the main source of every module, packages are small, are documented, and depend on each other
 * in one direction. A package and its sub-package count as two.
 */
class PackageLayoutTest {
  private static final int MAX_FILES = 40;
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import (?:static )?((?:[a-z]\\w*\\.)*[a-z]\\w*)\\.[A-Z]");

  /** The source files of each package. */
  private static Map<String, List<Path>> packages;

  @BeforeAll
  static void read() throws IOException {
    packages = new TreeMap<>();
    try (Stream<Path> modules = Files.list(Path.of(".."))) {
      for (Path root :
          modules
              .map(module -> module.resolve("src/main/java"))
              .filter(Files::isDirectory)
              .toList()) {
        try (Stream<Path> files = Files.walk(root)) {
          files
              .filter(file -> file.toString().endsWith(".java"))
              .forEach(
                  file ->
                      packages
                          .computeIfAbsent(
                              packageOf(root.relativize(file)), name -> new ArrayList<>())
                          .add(file));
        }
      }
    }
    assertThat(packages).containsKeys("io.egret.event", "io.egret.benchmarks", "io.egret.spark");
  }

  @Test
  void compiledClassesHaveNoCycleOfPackages() {
    slices().matching("io.egret.(**)").should().beFreeOfCycles().check(MainClasses.ALL);
  }

  /** Covers what ArchUnit cannot see: the modules built after this one, and inlined constants. */
  @Test
  void importsHaveNoCycleOfPackages() throws IOException {
    Map<String, Set<String>> imports = new HashMap<>();
    for (Map.Entry<String, List<Path>> entry : packages.entrySet()) {
      Set<String> used = new TreeSet<>();
      for (Path file : entry.getValue()) {
        IMPORT.matcher(Files.readString(file)).results().forEach(found -> used.add(found.group(1)));
      }
      used.remove(entry.getKey());
      imports.put(entry.getKey(), used);
    }
    for (String name : packages.keySet()) {
      requireNoCycle(name, imports, new ArrayList<>());
    }
  }

  @Test
  void packagesAreSmall() {
    packages.forEach(
        (name, files) ->
            assertThat(files.size()).as("files in " + name).isLessThanOrEqualTo(MAX_FILES));
  }

  @Test
  void packagesSayWhatTheyAreFor() {
    packages.forEach(
        (name, files) -> {
          // A package-info.java in one of HBase's packages would annotate HBase's classes too.
          if (name.startsWith("io.egret.")) {
            assertThat(files).as(name).anyMatch(file -> file.endsWith("package-info.java"));
          }
        });
  }

  /** Searches depth first, and removes each package that is found to lead to no cycle. */
  private static void requireNoCycle(
      String name, Map<String, Set<String>> imports, List<String> path) {
    assertThat(path).as("a chain of imports that leads back to " + name).doesNotContain(name);
    path.add(name);
    for (String used : imports.getOrDefault(name, Set.of())) {
      requireNoCycle(used, imports, path);
    }
    path.remove(name);
    imports.remove(name);
  }

  private static String packageOf(Path file) {
    return file.getParent().toString().replace(file.getFileSystem().getSeparator(), ".");
  }
}
