package io.egret.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.engine.ErrorCode;
import io.egret.engine.FailedConversions;
import io.egret.engine.QueryException;
import io.egret.query.Extraction;
import io.egret.value.ValueKind;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One result of a {@link ReadRequest}. It covers every event after the previous result's row, up to
 * and including its own, so HBase's way of reopening a scan neither repeats nor skips one.
 *
 * @param cost the work done since the previous result
 * @param work that of the fragment's scan, and then of each stage
 * @param misfits values that read as NULL, because a sampled type was too narrow for them
 * @param satisfied whether the fragment's limit is met, so that later regions have nothing to add
 * @param emptySalts the answer to a {@link SaltProbe}, in the first result of a scan that has one
 * @param boundaries for a fragment with series functions, what the driver needs to finish them
 */
public record ReadReply(
    ReadCost cost,
    List<Work> work,
    List<Extraction.Misfit> misfits,
    List<FailedConversions.Failures> failures,
    boolean satisfied,
    @Nullable BitSet emptySalts,
    List<byte[]> boundaries,
    List<byte[]> pieces) {
  private static final int VERSION = 2;

  /** What one operator has done since the previous result, and its peak memory so far. */
  public record Work(long rows, long nanos, long peakMemory) {
    public Work since(Work earlier) {
      return new Work(rows - earlier.rows, nanos - earlier.nanos, peakMemory);
    }
  }

  /** Reads a reply, or throws the {@link QueryException} that was sent in its place. */
  public static ReadReply decode(byte[] bytes) throws IOException {
    Supplier<ReadReply> reply =
        Wire.decode(
            "read reply",
            VERSION,
            bytes,
            in -> {
              if (in.readBoolean()) {
                QueryException failure =
                    ErrorCode.valueOf(in.readUTF()).error(new String(Wire.readBytes(in), UTF_8));
                return () -> {
                  throw failure;
                };
              }
              ReadReply read = read(in);
              return () -> read;
            });
    return reply.get();
  }

  /** A reply that ends the query with the error's code and message. */
  public static byte[] ofFailure(QueryException failure) throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeBoolean(true);
          out.writeUTF(failure.code().name());
          Wire.writeBytes(out, failure.getMessage().getBytes(UTF_8));
        });
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeBoolean(false);
          for (long count :
              new long[] {cost.headers(), cost.blocks(), cost.bytes(), cost.events()}) {
            out.writeLong(count);
          }
          out.writeInt(work.size());
          for (Work each : work) {
            out.writeLong(each.rows());
            out.writeLong(each.nanos());
            out.writeLong(each.peakMemory());
          }
          out.writeInt(misfits.size());
          for (Extraction.Misfit misfit : misfits) {
            out.writeUTF(misfit.datatype());
            out.writeUTF(misfit.field());
            out.writeUTF(misfit.kind().name());
          }
          out.writeInt(failures.size());
          for (FailedConversions.Failures each : failures) {
            out.writeInt(each.conversion());
            out.writeLong(each.count());
            out.writeUTF(each.example());
          }
          out.writeBoolean(satisfied);
          out.writeBoolean(emptySalts != null);
          if (emptySalts != null) {
            Wire.writeBytes(out, emptySalts.toByteArray());
          }
          out.writeInt(boundaries.size());
          Wire.writePieces(out, boundaries);
          Wire.writePieces(out, pieces);
        });
  }

  private static ReadReply read(DataInputStream in) throws IOException {
    ReadCost cost = new ReadCost(in.readLong(), in.readLong(), in.readLong(), in.readLong());
    List<Work> work = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      work.add(new Work(in.readLong(), in.readLong(), in.readLong()));
    }
    List<Extraction.Misfit> misfits = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      misfits.add(
          new Extraction.Misfit(in.readUTF(), in.readUTF(), ValueKind.valueOf(in.readUTF())));
    }
    List<FailedConversions.Failures> failures = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      failures.add(new FailedConversions.Failures(in.readInt(), in.readLong(), in.readUTF()));
    }
    boolean satisfied = in.readBoolean();
    BitSet emptySalts = in.readBoolean() ? BitSet.valueOf(Wire.readBytes(in)) : null;
    int boundaries = in.readInt();
    List<byte[]> pieces = Wire.readPieces(in);
    return new ReadReply(
        cost,
        work,
        misfits,
        failures,
        satisfied,
        emptySalts,
        pieces.subList(0, boundaries),
        pieces.subList(boundaries, pieces.size()));
  }
}
