package io.egret.table;

import java.io.IOException;
import java.util.List;

/**
 * One region's answer to an {@link ArrivalPoll}.
 *
 * @param log names the region's log, which starts anew whenever the region opens
 * @param complete whether the log held everything since the position that the poll gave
 * @param batches event batches with identities alone
 */
public record ArrivalReply(long log, long position, boolean complete, List<byte[]> batches) {
  private static final int VERSION = 1;

  public static ArrivalReply decode(byte[] bytes) throws IOException {
    return Wire.decode(
        "reply with arrivals",
        VERSION,
        bytes,
        in ->
            new ArrivalReply(in.readLong(), in.readLong(), in.readBoolean(), Wire.readPieces(in)));
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeLong(log);
          out.writeLong(position);
          out.writeBoolean(complete);
          Wire.writePieces(out, batches);
        });
  }
}
