package io.egret.table;

import io.egret.query.Aggregation;
import io.egret.query.Condition;
import io.egret.query.Extraction;
import io.egret.query.QueryCodec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/**
 * What a scan asks a region to do with its blocks, carried as a scan attribute. Each result is a
 * {@link ReadReply}.
 *
 * @param keyColumn as for {@link Extent#of}
 */
public record ReadRequest(
    String setId, Condition condition, String keyColumn, Extraction extraction, Output output) {
  public static final String ATTRIBUTE = "egret.read";

  /** With any value, makes a scan or get return the stored rows instead of one row per event. */
  public static final String STORED_ATTRIBUTE = "egret.stored";

  private static final int VERSION = 1;

  /** What to send for the events that pass the condition. */
  public sealed interface Output {
    /** The columns that it names. */
    Collection<String> named();
  }

  /**
   * The events themselves.
   *
   * @param columns null for all that are stored
   * @param limit the client wants no more than this many of the oldest, or of the newest if the
   *     scan is reversed, so the server may leave others out
   */
  public record Events(@Nullable Set<String> columns, long limit) implements Output {
    @Override
    public Collection<String> named() {
      return columns == null ? Set.of() : columns;
    }
  }

  /** Partial states of this aggregation. */
  public record Partials(Aggregation aggregation) implements Output {
    @Override
    public Collection<String> named() {
      return aggregation.columns();
    }
  }

  /** Makes a scan return the stored rows. */
  public static Scan stored(Scan scan) {
    return scan.setAttribute(STORED_ATTRIBUTE, new byte[] {1});
  }

  public static ReadRequest decode(byte[] bytes) throws IOException {
    return Wire.decode(
        "read request",
        VERSION,
        bytes,
        in ->
            new ReadRequest(
                in.readUTF(),
                QueryCodec.readCondition(in),
                in.readUTF(),
                QueryCodec.readExtraction(in),
                in.readBoolean() ? readEvents(in) : new Partials(QueryCodec.readAggregation(in))));
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          out.writeUTF(setId);
          QueryCodec.write(out, condition);
          out.writeUTF(keyColumn);
          QueryCodec.write(out, extraction);
          out.writeBoolean(output instanceof Events);
          if (output instanceof Events events) {
            writeEvents(out, events);
          } else {
            QueryCodec.write(out, ((Partials) output).aggregation());
          }
        });
  }

  public Extent extent() {
    return Extent.of(condition, keyColumn);
  }

  private static void writeEvents(DataOutputStream out, Events events) throws IOException {
    Set<String> columns = events.columns();
    out.writeLong(events.limit());
    out.writeInt(columns == null ? -1 : columns.size());
    for (String column : events.named()) {
      out.writeUTF(column);
    }
  }

  private static Events readEvents(DataInputStream in) throws IOException {
    long limit = in.readLong();
    int count = in.readInt();
    Set<String> columns = new HashSet<>();
    for (int i = 0; i < count; i++) {
      columns.add(in.readUTF());
    }
    return new Events(count < 0 ? null : columns, limit);
  }
}
