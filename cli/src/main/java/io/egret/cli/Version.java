package io.egret.cli;

import org.apache.hadoop.hbase.util.VersionInfo;
import picocli.CommandLine.IVersionProvider;

/** Egret's version, from its jar's manifest. */
final class Version implements IVersionProvider {
  @Override
  public String[] getVersion() {
    String egret = Version.class.getPackage().getImplementationVersion();
    return new String[] {"Egret " + egret + " on HBase " + VersionInfo.getVersion()};
  }
}
