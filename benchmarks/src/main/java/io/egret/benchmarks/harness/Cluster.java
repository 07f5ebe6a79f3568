package io.egret.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;

/** A {@link ClusterMain} in a process of its own, so that its servers must load Egret from HDFS. */
public record Cluster(Process process, Path folder) implements Closeable {
  private static final String LOG = "benchmarks/target/cluster.log";
  private static final Pattern OF_THE_SERVER_JAR =
      Pattern.compile(
          "(rowkey-design|field-extraction|column-blocks|query-engine|hbase-coprocessors|eventsets|phoenix-udfs|phoenix-driver|ingest-mapreduce|zstd-jni)");

  /** Takes further settings for servers and clients, and options for the servers' JVM. */
  public static Cluster start(
      Path checkout, Path folder, Map<String, String> settings, String javaOptions)
      throws IOException {
    Files.createDirectories(folder);
    try (Writer file = Files.newBufferedWriter(folder.resolve(ClusterMain.SETTINGS))) {
      Properties properties = new Properties();
      properties.putAll(settings);
      properties.store(file, null);
    }
    String classPath =
        Arrays.stream(StringUtils.split(System.getProperty("java.class.path"), File.pathSeparator))
            .filter(entry -> !OF_THE_SERVER_JAR.matcher(entry).find())
            .collect(Collectors.joining(File.pathSeparator));
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + checkout.resolve("scripts/jvm.options"),
            "-Xmx3g",
            "-XX:+UseParallelGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=256m",
            ClusterMain.class.getName(),
            folder.toString());
    java.environment().put("JDK_JAVA_OPTIONS", javaOptions);
    // Phoenix finds the folder of the functions' jar only in an hbase-site.xml on the class path.
    java.environment().put("CLASSPATH", folder + File.pathSeparator + classPath);
    Cluster cluster =
        new Cluster(
            java.directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(checkout.resolve(LOG).toFile()))
                .start(),
            folder);
    cluster.awaitDone();
    return cluster;
  }

  public Configuration configuration() {
    Configuration configuration = HBaseConfiguration.create();
    configuration.addResource(
        new org.apache.hadoop.fs.Path(folder.resolve("hbase-site.xml").toUri()));
    return configuration;
  }

  /** As it stands in a JDBC URL. */
  public String address() {
    return "127.0.0.1:" + configuration().get(HConstants.ZOOKEEPER_CLIENT_PORT);
  }

  /** Gives a command of {@link ClusterMain}, and returns the lines of its answer. */
  public List<String> tell(String command) throws IOException {
    process.outputWriter(UTF_8).append(command).append('\n').flush();
    return awaitDone();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private List<String> awaitDone() throws IOException {
    List<String> said = new ArrayList<>();
    for (String line = process.inputReader(UTF_8).readLine();
        !ClusterMain.DONE.equals(line);
        line = process.inputReader(UTF_8).readLine()) {
      if (line == null) {
        throw new IOException("The cluster has ended; see " + LOG + "\n" + String.join("\n", said));
      }
      said.add(line);
    }
    return said;
  }
}
