package io.egret.cli.install;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.junit.jupiter.api.Test;

class RequirementsTest {
  @Test
  void eachMissingSettingIsNamed() {
    Configuration settings = HBaseConfiguration.create();
    settings.setInt("hbase.server.keyvalue.maxsize", 1 << 20);

    assertThat(Requirements.ofSettings(settings).missing())
        .extracting(line -> StringUtils.split(line)[1])
        .containsExactly(
            "phoenix.functions.allowUserDefinedFunctions=true",
            "hbase.server.keyvalue.maxsize",
            "hbase.rootdir");
  }

  @Test
  void eachSettingThatRisksWritesInAPowerCutIsNamed() {
    Configuration settings = HBaseConfiguration.create();
    settings.set("hbase.rootdir", "hdfs://namenode/hbase");
    settings.setBoolean("hbase.coprocessor.abortonerror", false);

    assertThat(Requirements.ofSettings(settings).advice())
        .extracting(line -> StringUtils.split(line)[1])
        .containsExactly("hbase.wal.hsync=true", "dfs.datanode.synconclose=true");
  }
}
