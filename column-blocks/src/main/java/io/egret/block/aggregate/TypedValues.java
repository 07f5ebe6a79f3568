package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.TypedColumn;
import io.egret.text.Utf8;
import io.egret.value.Values;
import org.jspecify.annotations.Nullable;

/** A {@link Long}, a {@link Double} or a {@link String}, as {@link Values#as} gives them. */
final class TypedValues {
  private static final int OBJECT_BYTES = 40;

  private TypedValues() {}

  /** Whether the column's texts that are numbers sort by value. */
  static boolean isMixed(TypedColumn column) {
    return column.type() == FieldType.VARCHAR && !Reserved.contains(column.name());
  }

  /** The number that arithmetic makes of a text in a column of this type. */
  static @Nullable Number number(FieldType type, @Nullable String text) {
    return type == FieldType.VARCHAR ? Values.number(text) : (Number) Values.as(type, text);
  }

  /** The order of a column's values. */
  static int compare(TypedColumn column, Object left, Object right) {
    return isMixed(column)
        ? Values.compareMixed((String) left, (String) right)
        : comparePlainly(left, right);
  }

  /** Orders numbers by value and texts by code point. */
  static int comparePlainly(Object left, Object right) {
    return left instanceof String text
        ? Utf8.compare(text, (String) right)
        : Values.compareNumbers((Number) left, (Number) right);
  }

  static void write(ByteSink out, @Nullable Object value) {
    out.writeBoolean(value != null);
    if (value instanceof Long integer) {
      out.writeSigned(integer);
    } else if (value instanceof Double fraction) {
      out.writeDouble(fraction);
    } else if (value instanceof String text) {
      out.writeString(text);
    }
  }

  static @Nullable Object read(ByteSource in, FieldType type) throws CorruptBlockException {
    if (!in.readBoolean()) {
      return null;
    }
    return switch (type) {
      case BIGINT -> Long.valueOf(in.readSigned());
      case DOUBLE -> Double.valueOf(in.readFiniteDouble());
      case VARCHAR -> in.readString();
    };
  }

  static long estimatedBytes(@Nullable Object value) {
    return OBJECT_BYTES + (value instanceof String text ? 2L * text.length() : 0);
  }
}
