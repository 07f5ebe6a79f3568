package io.egret.table;

import io.egret.event.TimeRange;
import io.egret.rowkey.RowKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A span's list of runs, rewritten in the same mutation as any change to its blocks. With it a read
 * or a write finds the runs, and passes over those of other times, without touching a header.
 *
 * @param lastWriteMillis when a client last changed the span
 */
public record Manifest(long nextRunId, long lastWriteMillis, List<Run> runs) {
  public static final Manifest EMPTY = new Manifest(0, 0, List.of());

  private static final int VERSION = 1;

  public Manifest {
    runs = List.copyOf(runs);
  }

  public static Manifest decode(byte[] bytes) throws IOException {
    return Wire.decode(
        "span manifest",
        VERSION,
        bytes,
        in -> {
          long nextRunId = in.readLong();
          long lastWriteMillis = in.readLong();
          List<Run> runs = new ArrayList<>();
          for (int left = in.readUnsignedShort(); left > 0; left--) {
            runs.add(
                new Run(
                    in.readLong(),
                    Wire.readEnum(in, Run.Role.values()),
                    new TimeRange(in.readLong(), in.readLong()),
                    RowKey.of(Wire.readBytes(in)),
                    in.readLong(),
                    in.readInt(),
                    in.readLong(),
                    in.readLong()));
          }
          return new Manifest(nextRunId, lastWriteMillis, runs);
        });
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeLong(nextRunId);
          out.writeLong(lastWriteMillis);
          out.writeShort(runs.size());
          for (Run run : runs) {
            out.writeLong(run.id());
            Wire.writeEnum(out, run.role());
            out.writeLong(run.times().start());
            out.writeLong(run.times().end());
            Wire.writeBytes(out, run.lastRow().bytes());
            out.writeLong(run.blocks());
            out.writeInt(run.looseBlocks());
            out.writeLong(run.events());
            out.writeLong(run.rawBytes());
          }
        });
  }

  public List<Run> runsWith(Run.Role role) {
    return runs.stream().filter(run -> run.role() == role).toList();
  }

  /** Whether packing has nothing to gain. */
  public boolean isPacked() {
    return runs.size() <= 1
        && runs.stream().allMatch(run -> run.role() == Run.Role.FREE && run.looseBlocks() == 0);
  }
}
