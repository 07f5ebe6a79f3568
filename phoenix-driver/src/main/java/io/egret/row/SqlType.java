package io.egret.row;

import io.egret.event.EventLimits;
import io.egret.event.FieldType;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.time.DateUtils;
import org.jspecify.annotations.Nullable;

/**
 * A type, by its SQL name. Values of the constants here are {@link Boolean}, {@link Long}, {@link
 * Double}, {@link BigDecimal}, {@link String} (never empty), {@link Instant} and {@code byte[]}.
 * Those of Phoenix's array types are its own.
 */
public record SqlType(String name, int jdbcCode) {
  public static final SqlType NULL = new SqlType("NULL", Types.NULL);
  public static final SqlType BOOLEAN = new SqlType("BOOLEAN", Types.BOOLEAN);
  public static final SqlType BIGINT = new SqlType("BIGINT", Types.BIGINT);
  public static final SqlType DOUBLE = new SqlType("DOUBLE", Types.DOUBLE);
  public static final SqlType DECIMAL = new SqlType("DECIMAL", Types.DECIMAL);
  public static final SqlType VARCHAR = new SqlType("VARCHAR", Types.VARCHAR);
  public static final SqlType TIMESTAMP = new SqlType("TIMESTAMP", Types.TIMESTAMP);
  public static final SqlType VARBINARY = new SqlType("VARBINARY", Types.VARBINARY);

  private static final Map<Class<?>, SqlType> BY_CLASS =
      Map.of(
          Boolean.class, BOOLEAN,
          Long.class, BIGINT,
          Double.class, DOUBLE,
          BigDecimal.class, DECIMAL,
          String.class, VARCHAR,
          Instant.class, TIMESTAMP,
          byte[].class, VARBINARY);

  public static SqlType ofField(FieldType type) {
    return switch (type) {
      case BIGINT -> BIGINT;
      case DOUBLE -> DOUBLE;
      case VARCHAR -> VARCHAR;
    };
  }

  /** The type of a value, unless it is an array or no SQL value at all. */
  public static Optional<SqlType> of(@Nullable Object value) {
    return Optional.ofNullable(value == null ? NULL : BY_CLASS.get(value.getClass()));
  }

  /** The widest type of the family that a type of Phoenix's belongs to. */
  public static SqlType widest(String name, int jdbcCode) {
    return switch (name.replace("UNSIGNED_", "")) {
      case "TINYINT", "SMALLINT", "INT", "INTEGER", "LONG", "BIGINT" -> BIGINT;
      case "FLOAT", "DOUBLE" -> DOUBLE;
      case "CHAR", "VARCHAR" -> VARCHAR;
      case "DATE", "TIME", "TIMESTAMP" -> TIMESTAMP;
      case "BINARY" -> VARBINARY;
      default -> new SqlType(name, name.endsWith(" ARRAY") ? Types.ARRAY : jdbcCode);
    };
  }

  /** A JDBC value as a value of the widest type of its family. */
  public static @Nullable Object widen(@Nullable Object value) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    if (value instanceof Float single) {
      return widen(Double.valueOf(single.toString()));
    }
    if (value instanceof Double number) {
      return Double.isFinite(number) ? number + 0.0 : null;
    }
    if (value instanceof BigDecimal decimal && decimal.scale() < 0) {
      return decimal.setScale(0);
    }
    if (value instanceof java.util.Date date) {
      // The toInstant of JDBC's Date and Time throws.
      return date instanceof Timestamp ? date.toInstant() : DateUtils.toCalendar(date).toInstant();
    }
    return "".equals(value) ? null : value;
  }

  /** In digits or characters, as JDBC counts. Tools size their own columns by it. */
  public int precision() {
    return switch (jdbcCode) {
      case Types.BOOLEAN -> 1;
      case Types.INTEGER -> 10;
      case Types.DOUBLE -> 17;
      case Types.BIGINT -> 19;
      case Types.TIMESTAMP -> 26;
      case Types.DECIMAL -> 38;
      default -> EventLimits.MAX_VALUE_BYTES;
    };
  }

  public int scale() {
    return jdbcCode == Types.TIMESTAMP ? 6 : 0;
  }

  public boolean isNumber() {
    return equals(BIGINT) || equals(DOUBLE) || equals(DECIMAL);
  }

  @Override
  public String toString() {
    return name;
  }
}
