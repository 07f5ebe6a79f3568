package io.egret.table;

import io.egret.query.Extraction;
import io.egret.value.ValueKind;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One result of a {@link ReadRequest}. It covers every event after the previous result's row, up to
 * and including its own, so HBase's way of reopening a scan neither repeats nor skips one.
 *
 * @param cost the work done since the previous result
 * @param pieces event batches, all of one span, or partial aggregates
 * @param misfits if there are any, the pieces have NULL in their place, and must not be used
 */
public record ReadReply(ReadCost cost, List<Extraction.Misfit> misfits, List<byte[]> pieces) {
  private static final int VERSION = 1;

  public static ReadReply decode(byte[] bytes) throws IOException {
    return Wire.decode(
        "read reply",
        VERSION,
        bytes,
        in ->
            new ReadReply(
                new ReadCost(in.readLong(), in.readLong(), in.readLong(), in.readLong()),
                readMisfits(in),
                Wire.readPieces(in)));
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeLong(cost.headers());
          out.writeLong(cost.blocks());
          out.writeLong(cost.bytes());
          out.writeLong(cost.events());
          out.writeInt(misfits.size());
          for (Extraction.Misfit misfit : misfits) {
            out.writeUTF(misfit.datatype());
            out.writeUTF(misfit.field());
            out.writeUTF(misfit.kind().name());
          }
          Wire.writePieces(out, pieces);
        });
  }

  private static List<Extraction.Misfit> readMisfits(DataInputStream in) throws IOException {
    List<Extraction.Misfit> misfits = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      misfits.add(
          new Extraction.Misfit(in.readUTF(), in.readUTF(), ValueKind.valueOf(in.readUTF())));
    }
    return misfits;
  }
}
