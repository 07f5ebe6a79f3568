package io.egret.query;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Sends the parts of a query to a region server. Each is a length and then that many bytes. What is
 * too deep or too large is an {@link IOException} on both sides.
 */
public final class QueryCodec {
  /** Room for an IN list of a million keys, or for a literal as long as a value can be. */
  private static final int MAX_BYTES = 32 << 20;

  /** Memory is taken as the bytes arrive, not as the length promises. */
  private static final int FIRST_READ_BYTES = 1 << 12;

  private QueryCodec() {}

  public static void write(DataOutput out, Condition condition) throws IOException {
    ByteSink bytes = new ByteSink();
    new ConditionCodec().write(bytes, condition, 0);
    writeFrame(out, bytes);
  }

  public static Condition readCondition(DataInput in) throws IOException {
    ByteSource bytes = readFrame(in);
    Condition condition = new ConditionCodec().read(bytes, 0);
    bytes.expectEnd();
    return condition;
  }

  public static void write(DataOutput out, Aggregation aggregation) throws IOException {
    ByteSink bytes = new ByteSink();
    AggregationCodec.write(bytes, aggregation);
    writeFrame(out, bytes);
  }

  public static Aggregation readAggregation(DataInput in) throws IOException {
    ByteSource bytes = readFrame(in);
    Aggregation aggregation = AggregationCodec.read(bytes);
    bytes.expectEnd();
    return aggregation;
  }

  public static void write(DataOutput out, Extraction extraction) throws IOException {
    ByteSink bytes = new ByteSink();
    ExtractionCodec.write(bytes, extraction);
    writeFrame(out, bytes);
  }

  public static Extraction readExtraction(DataInput in) throws IOException {
    ByteSource bytes = readFrame(in);
    Extraction extraction = ExtractionCodec.read(bytes);
    bytes.expectEnd();
    return extraction;
  }

  static void checkLimit(String what, int found, int limit) throws IOException {
    if (found < 0 || found > limit) {
      throw new IOException("A query has %d %s; the limit is %d".formatted(found, what, limit));
    }
  }

  static <E extends Enum<E>> E readEnum(ByteSource in, Class<E> type) throws IOException {
    return readNamed(in, List.of(type.getEnumConstants()), Enum::name);
  }

  /** By name, so that a server that lacks a constant says so rather than take another. */
  static <T> T readNamed(ByteSource in, List<T> known, Function<T, String> nameOf)
      throws IOException {
    String name = in.readString();
    return known.stream()
        .filter(constant -> nameOf.apply(constant).equals(name))
        .findFirst()
        .orElseThrow(
            () -> new IOException("A query asks for what this version of Egret does not know"));
  }

  static void writeColumn(ByteSink out, TypedColumn column) {
    out.writeString(column.name());
    out.writeString(column.type().name());
  }

  static TypedColumn readColumn(ByteSource in) throws IOException {
    return new TypedColumn(in.readString(), readEnum(in, FieldType.class));
  }

  private static void writeFrame(DataOutput out, ByteSink bytes) throws IOException {
    checkLimit("bytes", bytes.size(), MAX_BYTES);
    out.writeInt(bytes.size());
    out.write(bytes.toBytes());
  }

  private static ByteSource readFrame(DataInput in) throws IOException {
    int length = in.readInt();
    checkLimit("bytes", length, MAX_BYTES);
    byte[] bytes = new byte[0];
    while (bytes.length < length) {
      int read = bytes.length;
      bytes = Arrays.copyOf(bytes, Math.min(length, Math.max(FIRST_READ_BYTES, 2 * read)));
      in.readFully(bytes, read, bytes.length - read);
    }
    return new ByteSource(bytes);
  }
}
