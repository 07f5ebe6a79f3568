package io.egret.cli.install;

import io.egret.store.access.Grants;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.client.Admin;

/**
 * The result of checking a cluster's version and settings. Servers do not expose their settings, so
 * the client's copy is checked.
 *
 * @param missing the problems that stop Egret from working
 * @param advice the problems that only make it less safe
 */
public record Requirements(List<String> missing, List<String> advice) {
  private static final String HBASE_LINE = "2.6.";
  private static final int CELL_BYTES = 10 << 20;

  public static Requirements check(org.apache.hadoop.hbase.client.Connection hbase)
      throws IOException {
    Requirements found = ofSettings(hbase.getConfiguration());
    try (Admin admin = hbase.getAdmin()) {
      String version =
          admin
              .getClusterMetrics(EnumSet.of(ClusterMetrics.Option.HBASE_VERSION))
              .getHBaseVersion();
      if (version == null || !version.startsWith(HBASE_LINE)) {
        found.missing.add("Egret needs HBase " + HBASE_LINE + "x, and the cluster has " + version);
      }
      if (!Grants.areEnforced(hbase)) {
        found.advice.add(
            "GRANT will not work: set hbase.security.authorization=true, and load HBase's AccessController");
      } else {
        expect(
            hbase.getConfiguration(),
            "phoenix.acls.enabled",
            false,
            true,
            "any user could drop a table's description from Phoenix",
            found.advice);
      }
    }
    return found;
  }

  static Requirements ofSettings(Configuration settings) {
    Requirements found = new Requirements(new ArrayList<>(), new ArrayList<>());
    expect(
        settings, "hbase.coprocessor.enabled", true, true, "Egret is a coprocessor", found.missing);
    expect(
        settings,
        "hbase.coprocessor.user.enabled",
        true,
        true,
        "its tables load it",
        found.missing);
    expect(
        settings,
        "phoenix.functions.allowUserDefinedFunctions",
        false,
        true,
        "Egret has functions for Phoenix",
        found.missing);

    expect(
        settings,
        "hbase.coprocessor.abortonerror",
        true,
        false,
        "a jar that cannot be loaded would stop every region server",
        found.advice);
    expect(
        settings,
        "hbase.wal.hsync",
        false,
        true,
        "a write could be acknowledged just before it is on disk",
        found.advice);
    if (String.valueOf(settings.get("hbase.rootdir")).startsWith("hdfs:")
        && !settings.getBoolean("dfs.datanode.synconclose", false)) {
      found.advice.add(
          "Set dfs.datanode.synconclose=true in the datanodes' hdfs-site.xml: HBase drops its log once it has flushed, so a power cut could lose the new files");
    }
    for (String setting :
        List.of("hbase.client.keyvalue.maxsize", "hbase.server.keyvalue.maxsize")) {
      int bytes = settings.getInt(setting, CELL_BYTES);
      if (bytes > 0 && bytes < CELL_BYTES) {
        found.missing.add(
            "Set "
                + setting
                + " to at least "
                + CELL_BYTES
                + " in hbase-site.xml: a column of a block is one cell");
      }
    }
    if (settings.get("hbase.rootdir").startsWith(settings.get("hbase.tmp.dir"))
        && settings.getRaw(Installation.JARS_FOLDER).contains("${")) {
      found.missing.add(
          "Set hbase.rootdir or "
              + Installation.JARS_FOLDER
              + " in hbase-site.xml as the servers have it: the server jar goes there");
    }
    return found;
  }

  private static void expect(
      Configuration settings,
      String name,
      boolean absent,
      boolean wanted,
      String reason,
      List<String> complaints) {
    if (settings.getBoolean(name, absent) != wanted) {
      complaints.add("Set " + name + "=" + wanted + " in hbase-site.xml: " + reason);
    }
  }
}
