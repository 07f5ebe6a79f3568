package io.egret.ingest.bulk;

import io.egret.block.EventBatches;
import io.egret.event.Event;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;

/**
 * Sorted events of one span: the value of the shuffle, whose key is their first row.
 *
 * @param file with {@code offset}, where in the input they were read, which decides who is later
 */
record ShuffledBatch(int file, long offset, List<Event> events) {
  static ShuffledBatch of(BytesWritable value) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(value.getBytes(), 0, value.getLength());
    int file = bytes.getInt();
    long offset = bytes.getLong();
    byte[] batch = new byte[bytes.remaining()];
    bytes.get(batch);
    return new ShuffledBatch(file, offset, EventBatches.decode(batch));
  }

  BytesWritable toWritable() {
    byte[] batch = EventBatches.encode(events);
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Long.BYTES + batch.length);
    return new BytesWritable(bytes.putInt(file).putLong(offset).put(batch).array());
  }
}
