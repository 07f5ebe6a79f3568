package io.egret.block.aggregate;

import io.egret.block.BlockView;
import io.egret.block.encoding.IntegerSequence;
import io.egret.block.encoding.LongDictionary;
import io.egret.block.encoding.RunCursor;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The bucket of time. Its value is the bucket's label. */
final class TimeDimension implements Dimension {
  private final BlockView block;
  private final BucketTable buckets;
  private final boolean varies;
  private final LongDictionary labels = new LongDictionary();

  TimeDimension(BlockView block, BucketTable buckets) {
    TimeRange times = block.header().times();
    TimeRange first = buckets.timesWith(times.start());
    this.block = block;
    this.buckets = buckets;
    this.varies = first.end() < times.end();
    labels.add(buckets.labelOf(first));
  }

  @Override
  public @Nullable String column() {
    return varies ? Reserved.TIME : null;
  }

  @Override
  public Codes codes() throws IOException {
    IntegerSequence times = block.timeSequence();
    RunCursor cursor = times.cursor();
    Codes.Runs runs = new Codes.Runs();
    for (int row = 0; row < times.size(); ) {
      TimeRange bucket = buckets.timesWith(cursor.value());
      row = cursor.skipWithin(bucket.start(), bucket.end() - 1);
      runs.add(labels.add(buckets.labelOf(bucket)), row);
    }
    return runs.build(labels.size());
  }

  @Override
  public Object value(int code) {
    return labels.valueOf(code);
  }
}
