package io.egret.table;

import java.io.IOException;
import java.util.List;

/**
 * One result of a {@link ReadRequest}. It covers every event after the previous result's row, up to
 * and including its own, so HBase's way of reopening a scan neither repeats nor skips one.
 *
 * @param cost the work done since the previous result
 * @param pieces event batches, all of one span, or partial aggregates
 */
public record ReadReply(ReadCost cost, List<byte[]> pieces) {
  private static final int VERSION = 1;

  public static ReadReply decode(byte[] bytes) throws IOException {
    return Wire.decode(
        "read reply",
        VERSION,
        bytes,
        in ->
            new ReadReply(
                new ReadCost(in.readLong(), in.readLong(), in.readLong()), Wire.readPieces(in)));
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeLong(cost.headers());
          out.writeLong(cost.blocks());
          out.writeLong(cost.bytes());
          Wire.writePieces(out, pieces);
        });
  }
}
