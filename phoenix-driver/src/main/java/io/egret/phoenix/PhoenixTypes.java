package io.egret.phoenix;

import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.sql.Problem;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PDataType;
import org.apache.phoenix.schema.types.PVarchar;
import org.apache.phoenix.util.ByteUtil;
import org.jspecify.annotations.Nullable;

/** Converts between Egret's values and Phoenix's bytes, which sort as their values do. */
final class PhoenixTypes {
  /** One byte of a DECIMAL holds its power of 100, and Phoenix lets it wrap around. */
  private static final int MAX_DECIMAL_EXPONENT = 120;

  private PhoenixTypes() {}

  static PDataType<?> of(SqlType type) {
    return type.equals(SqlType.NULL) ? PVarchar.INSTANCE : PDataType.fromSqlTypeName(type.name());
  }

  static SqlType widest(@Nullable PDataType<?> type) {
    return type == null ? SqlType.NULL : SqlType.widest(type.getSqlTypeName(), type.getSqlType());
  }

  static byte[] encode(PDataType<?> type, @Nullable Object value) {
    if (value instanceof BigDecimal decimal
        && Math.abs(decimal.precision() - decimal.scale()) > MAX_DECIMAL_EXPONENT) {
      throw Problem.OUT_OF_RANGE.error(
          decimal.doubleValue() + " is no DECIMAL; use CAST(x AS DOUBLE)");
    }
    return value == null ? ByteUtil.EMPTY_BYTE_ARRAY : type.toBytes(toJdbc(value));
  }

  static Object toJdbc(Object value) {
    return value instanceof Instant instant ? Timestamp.from(instant) : value;
  }

  /** Evaluates an expression of Phoenix's. */
  static @Nullable Object evaluate(Expression expression, Row row) {
    // AND, OR, CASE and RAND remember what they saw in the row before.
    expression.reset();
    ImmutableBytesWritable bytes = new ImmutableBytesWritable();
    if (!expression.evaluate(new RowTuple(row), bytes) || bytes.getLength() == 0) {
      return null;
    }
    return SqlType.widen(expression.getDataType().toObject(bytes, expression.getSortOrder()));
  }
}
