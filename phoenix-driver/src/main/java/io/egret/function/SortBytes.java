package io.egret.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.hadoop.hbase.util.Bytes;

/** Bytes that sort as {@link Values} orders numbers and mixed text. */
final class SortBytes {
  private static final byte[] NUMBER = {0};
  private static final byte[] TEXT = {1};

  private SortBytes() {}

  static byte[] ofMixed(String text) {
    Number number = Values.number(text);
    return number == null
        ? Bytes.add(TEXT, text.getBytes(UTF_8))
        : Bytes.add(NUMBER, ofNumber(number), text.getBytes(UTF_8));
  }

  /** For a result of {@link Values#number}: the nearest double, then what an integer lost to it. */
  static byte[] ofNumber(Number number) {
    double nearest = number.doubleValue();
    long bits = Double.doubleToLongBits(nearest);
    BigInteger rest =
        number instanceof Double || Math.abs(nearest) < 0x1p53
            ? BigInteger.ZERO
            : Numbers.decimal(number).subtract(new BigDecimal(nearest)).toBigInteger();
    byte[] restBytes = rest.toByteArray();
    return ByteBuffer.allocate(Long.BYTES + 1 + restBytes.length)
        .putLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE)
        .put((byte) (0x80 + rest.signum() * restBytes.length))
        .put(restBytes)
        .array();
  }
}
