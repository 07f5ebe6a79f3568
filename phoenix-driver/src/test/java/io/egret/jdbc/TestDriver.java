package io.egret.jdbc;

import io.egret.store.Store;
import io.egret.testing.TestCluster;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The tests' only way to the cluster. */
final class TestDriver {
  private TestDriver() {}

  /** Connects, with properties such as {@code ;zone=Asia/Tokyo} after the address. */
  static Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:egret:" + TestCluster.get().address() + properties);
  }

  static int openScanners() {
    return TestCluster.get().utility().getHBaseCluster().getLiveRegionServerThreads().stream()
        .mapToInt(server -> server.getRegionServer().getRSRpcServices().getScannersCount())
        .sum();
  }

  static Store store() {
    return TestCluster.get().store();
  }
}
