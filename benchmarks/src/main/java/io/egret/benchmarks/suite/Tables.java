package io.egret.benchmarks.suite;

import io.egret.store.Workers;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.CompactionState;
import org.apache.hadoop.hbase.util.CommonFSUtils;

/** Brings HBase's tables to rest before they are measured. */
final class Tables {
  private Tables() {}

  static void settle(Admin admin, TableName table) throws IOException {
    admin.flush(table);
    admin.majorCompact(table);
    do {
      Workers.pause(Duration.ofMillis(500));
    } while (admin.getCompactionState(table) != CompactionState.NONE);
  }

  /** The bytes of a settled table's files. Closing its regions takes the compacted ones away. */
  static long bytesOf(Admin admin, TableName table) throws IOException {
    admin.disableTable(table);
    org.apache.hadoop.fs.Path folder =
        CommonFSUtils.getTableDir(CommonFSUtils.getRootDir(admin.getConfiguration()), table);
    long bytes = FileUtils.sizeOfDirectory(new File(folder.toUri().getPath()));
    admin.enableTable(table);
    return bytes;
  }
}
