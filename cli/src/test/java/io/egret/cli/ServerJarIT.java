package io.egret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ServerJarIT {
  @Test
  void itHasOnlyEgretsClassesAndZstds() throws IOException {
    try (java.util.jar.JarFile jar =
        new java.util.jar.JarFile("target/lib/servers/egret-server.jar")) {
      assertThat(
              jar.stream()
                  .map(java.util.jar.JarEntry::getName)
                  .filter(name -> name.endsWith(".class")))
          .contains("io/egret/region/EgretObserver.class", "io/egret/udf/HasTerms.class")
          .allMatch(
              name -> name.startsWith("io/egret/") || name.startsWith("com/github/luben/zstd/"))
          .noneMatch(name -> name.matches(".*/(hadoop|hbase|phoenix)/.*class"));
    }
  }
}
