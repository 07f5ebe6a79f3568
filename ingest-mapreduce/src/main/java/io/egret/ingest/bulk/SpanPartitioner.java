package io.egret.ingest.bulk;

import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;

/**
 * Gives each region the same number of reducers, and each span to one of them. An HFile then lies
 * within a region, so HBase takes it without splitting it.
 */
public final class SpanPartitioner extends Partitioner<BytesWritable, BytesWritable>
    implements Configurable {
  private static final String BOUNDARIES = "egret.bulk.region.boundaries";
  private static final String LAYOUT = "egret.bulk.layout";

  private Configuration configuration = new Configuration(false);
  private List<RowKey> boundaries = List.of();
  private RowKeys spans = new RowKeys(Layout.PKT, Partition.DAY, 1);

  /** Called by Hadoop. */
  public SpanPartitioner() {}

  static void configure(Job job, Layout layout, byte[][] regionStarts, int reducersPerRegion) {
    job.setPartitionerClass(SpanPartitioner.class);
    job.setNumReduceTasks(regionStarts.length * reducersPerRegion);
    job.getConfiguration().setEnum(LAYOUT, layout);
    job.getConfiguration()
        .setStrings(
            BOUNDARIES,
            Arrays.stream(regionStarts)
                .skip(1)
                .map(HexFormat.of()::formatHex)
                .toArray(String[]::new));
  }

  @Override
  public void setConf(Configuration job) {
    configuration = job;
    boundaries =
        job.getStringCollection(BOUNDARIES).stream()
            .map(HexFormat.of()::parseHex)
            .map(RowKey::of)
            .toList();
    // Where a row's span ends depends on the layout alone.
    spans = new RowKeys(job.getEnum(LAYOUT, Layout.PKT), Partition.DAY, 1);
  }

  @Override
  public Configuration getConf() {
    return configuration;
  }

  @Override
  public int getPartition(BytesWritable firstRow, BytesWritable batch, int reducers) {
    RowKey span = spans.spanOf(RowKey.of(firstRow.copyBytes()));
    int found = Collections.binarySearch(boundaries, span);
    int region = found >= 0 ? found + 1 : -found - 1;
    int perRegion = reducers / (boundaries.size() + 1);
    return region * perRegion + Math.floorMod(span.hashCode(), perRegion);
  }
}
