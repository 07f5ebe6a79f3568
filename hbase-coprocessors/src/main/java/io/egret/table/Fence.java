package io.egret.table;

import java.util.Objects;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/**
 * The least epochs that a table serves, as its descriptor records them. Changing a descriptor
 * reopens the regions, so once that is done no older write is still under way.
 */
public record Fence(long writeEpoch, long readEpoch) {
  private static final String WRITE_KEY = "egret.epoch.write";
  private static final String READ_KEY = "egret.epoch.read";

  public static Fence of(TableDescriptor table) {
    return new Fence(epochIn(table, WRITE_KEY), epochIn(table, READ_KEY));
  }

  public TableDescriptor setOn(TableDescriptor table) {
    return TableDescriptorBuilder.newBuilder(table)
        .setValue(WRITE_KEY, Long.toString(writeEpoch))
        .setValue(READ_KEY, Long.toString(readEpoch))
        .build();
  }

  private static long epochIn(TableDescriptor table, String key) {
    return Long.parseLong(Objects.requireNonNullElse(table.getValue(key), "0"));
  }
}
