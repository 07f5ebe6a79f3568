package io.egret.phoenix;

import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.sql.SqlError;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.phoenix.schema.types.PDataType;
import org.apache.phoenix.schema.types.PDecimal;
import org.apache.phoenix.schema.types.PLong;
import org.apache.phoenix.schema.types.PTimestamp;
import org.apache.phoenix.schema.types.PVarchar;

/**
 * A row as bytes: for each value its slot, its type's ordinal in Phoenix, its length, its bytes.
 */
final class RowCodec {
  private RowCodec() {}

  static byte[] encode(Row row) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (int slot = 0; slot < row.width(); slot++) {
      Object value = row.get(slot);
      if (value != null) {
        write(out, slot, value);
      }
    }
    return bytes.toByteArray();
  }

  /** Sets the encoded slots in a row, and leaves its others. */
  static Row decode(byte[] bytes, int offset, int length, Row into) {
    ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
    while (in.hasRemaining()) {
      int slot = in.getInt();
      PDataType<?> type = PDataType.values()[in.get()];
      byte[] value = new byte[in.getInt()];
      in.get(value);
      into.set(
          slot,
          type instanceof PDecimal
              ? new BigDecimal(Bytes.toString(value))
              : SqlType.widen(type.toObject(value)));
    }
    return into;
  }

  private static void write(DataOutputStream out, int slot, Object value) {
    PDataType<?> type = typeOf(value);
    // Phoenix's own form of a DECIMAL drops its scale and all but 38 digits.
    byte[] bytes =
        type instanceof PDecimal
            ? Bytes.toBytes(value.toString())
            : PhoenixTypes.encode(type, value);
    SqlError.perform(
        () -> {
          out.writeInt(slot);
          out.writeByte(type.ordinal());
          out.writeInt(bytes.length);
          out.write(bytes);
        });
  }

  private static PDataType<?> typeOf(Object value) {
    if (value instanceof String) {
      return PVarchar.INSTANCE;
    }
    if (value instanceof Long) {
      return PLong.INSTANCE;
    }
    return value instanceof Instant ? PTimestamp.INSTANCE : PDataType.fromLiteral(value);
  }
}
