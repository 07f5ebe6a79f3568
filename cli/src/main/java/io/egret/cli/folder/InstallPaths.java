package io.egret.cli.folder;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds Egret's jars and scripts, in a checkout or in the package, from the properties that the
 * launcher sets.
 */
public final class InstallPaths {
  private InstallPaths() {}

  public static Path thinClientJar() {
    return folder("egret.lib").resolve("org.apache.phoenix.phoenix-queryserver-client.jar");
  }

  /** The thin client has older classes of the same names, so only the services' JVM has these. */
  public static List<Path> avaticaJars() {
    return Stream.of("avatica.jar", "avatica-server.jar")
        .map(folder("egret.lib").resolve("servers")::resolve)
        .toList();
  }

  public static Path serverJar() {
    return folder("egret.lib").resolve("servers").resolve("egret-server.jar");
  }

  public static Path script(String name) {
    return folder("egret.scripts").resolve(name);
  }

  /** The start of a command line for another JVM. An environment variable has the last word. */
  public static List<String> java(String optionsVariable, String... defaults) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + script("jvm.options"));
    // With shallow inlining the JIT is done sooner, and loops over columns lose nothing by it.
    command.addAll(List.of("-XX:MaxInlineLevel=4", "-XX:InlineSmallCode=500"));
    command.addAll(List.of(defaults));
    command.addAll(
        List.of(
            "-Degret.lib=" + folder("egret.lib"), "-Degret.scripts=" + folder("egret.scripts")));
    command.addAll(List.of(StringUtils.split(System.getenv().getOrDefault(optionsVariable, ""))));
    return command;
  }

  /** This JVM's class path after some entries. */
  public static String classPathAfter(Path... entries) {
    return StringUtils.join(entries, File.pathSeparator)
        + File.pathSeparator
        + System.getProperty("java.class.path");
  }

  private static Path folder(String property) {
    return Path.of(requireNonNull(System.getProperty(property), "the launcher sets " + property));
  }
}
