package io.egret.query;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.TimeRange;
import io.egret.match.TextPattern;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The bytes of one condition: a tag, and then its parts. */
final class ConditionCodec {
  /** Everything that walks a condition recurses, on a server thread's stack. */
  private static final int MAX_DEPTH = 200;

  /** Each costs a pass over every block. A list of texts counts once. */
  private static final int MAX_NODES = 100_000;

  private static final int MAX_TEXTS = 1_000_000;

  /** A compiled one may take a megabyte. */
  private static final int MAX_PATTERNS = 500;

  /** Exact arithmetic on longer numbers, or on larger exponents, is slow. */
  private static final int MAX_DIGITS = 2_000;

  private static final int AND = 0;
  private static final int OR = 1;
  private static final int NOT = 2;
  private static final int DURING = 3;
  private static final int IS_NULL = 4;
  private static final int TEXT_IN = 5;
  private static final int COMPARE_TEXT = 6;
  private static final int COMPARE_NUMBER = 7;
  private static final int MATCHES = 8;

  private static final int LONG = 0;
  private static final int DOUBLE = 1;
  private static final int DECIMAL = 2;

  private int nodes;
  private int texts;
  private int patterns;

  void write(ByteSink out, Condition condition, int depth) throws IOException {
    countNode(depth);
    if (condition instanceof Condition.And and) {
      writeParts(out, AND, and.parts(), depth);
    } else if (condition instanceof Condition.Or or) {
      writeParts(out, OR, or.parts(), depth);
    } else if (condition instanceof Condition.Not not) {
      out.writeByte(NOT);
      write(out, not.part(), depth + 1);
    } else if (condition instanceof Condition.During during) {
      out.writeByte(DURING);
      out.writeSigned(during.range().start());
      out.writeSigned(during.range().end());
    } else if (condition instanceof Condition.IsNull isNull) {
      out.writeByte(IS_NULL);
      QueryCodec.writeColumn(out, isNull.column());
    } else if (condition instanceof Condition.TextIn in) {
      out.writeByte(TEXT_IN);
      out.writeString(in.column());
      out.writeUnsigned(countTexts(in.values().size()));
      in.values().forEach(out::writeString);
    } else if (condition instanceof Condition.Matches matches) {
      countPattern();
      out.writeByte(MATCHES);
      out.writeString(matches.column());
      out.writeString(matches.pattern().kind().name());
      out.writeString(matches.pattern().text());
      out.writeString(matches.pattern().escape());
    } else if (condition instanceof Condition.CompareText text) {
      writeComparison(out, COMPARE_TEXT, text.column(), text.comparison());
      out.writeString(text.value());
    } else {
      Condition.CompareNumber number = (Condition.CompareNumber) condition;
      writeComparison(out, COMPARE_NUMBER, number.column(), number.comparison());
      writeNumber(out, number.value());
    }
  }

  Condition read(ByteSource in, int depth) throws IOException {
    countNode(depth);
    return switch (in.readByte()) {
      case AND -> new Condition.And(readParts(in, depth));
      case OR -> new Condition.Or(readParts(in, depth));
      case NOT -> new Condition.Not(read(in, depth + 1));
      case DURING -> new Condition.During(new TimeRange(in.readSigned(), in.readSigned()));
      case IS_NULL -> new Condition.IsNull(QueryCodec.readColumn(in));
      case TEXT_IN -> new Condition.TextIn(in.readString(), readTexts(in));
      case MATCHES -> new Condition.Matches(in.readString(), readPattern(in));
      case COMPARE_TEXT ->
          new Condition.CompareText(
              in.readString(), QueryCodec.readEnum(in, Comparison.class), in.readString());
      case COMPARE_NUMBER ->
          new Condition.CompareNumber(
              in.readString(), QueryCodec.readEnum(in, Comparison.class), readNumber(in));
      default -> throw new IOException("A query has a condition that this Egret does not know");
    };
  }

  private void writeParts(ByteSink out, int tag, List<Condition> parts, int depth)
      throws IOException {
    out.writeByte(tag);
    out.writeUnsigned(parts.size());
    for (Condition part : parts) {
      write(out, part, depth + 1);
    }
  }

  private List<Condition> readParts(ByteSource in, int depth) throws IOException {
    List<Condition> parts = new ArrayList<>();
    for (int left = in.readCount(0, in.remaining()); left > 0; left--) {
      parts.add(read(in, depth + 1));
    }
    return parts;
  }

  private Set<String> readTexts(ByteSource in) throws IOException {
    Set<String> values = new HashSet<>();
    for (int left = countTexts(in.readCount(0, in.remaining())); left > 0; left--) {
      values.add(in.readString());
    }
    return values;
  }

  private TextPattern readPattern(ByteSource in) throws IOException {
    countPattern();
    return new TextPattern(
        QueryCodec.readEnum(in, TextPattern.Kind.class), in.readString(), in.readString());
  }

  private void countPattern() throws IOException {
    QueryCodec.checkLimit("patterns", ++patterns, MAX_PATTERNS);
  }

  private static void writeComparison(ByteSink out, int tag, String column, Comparison comparison) {
    out.writeByte(tag);
    out.writeString(column);
    out.writeString(comparison.name());
  }

  private static void writeNumber(ByteSink out, Number number) throws IOException {
    if (number instanceof BigDecimal decimal) {
      int digits =
          (int) Math.min(Integer.MAX_VALUE, decimal.precision() + Math.abs((long) decimal.scale()));
      QueryCodec.checkLimit("digits in a number", digits, MAX_DIGITS);
      out.writeByte(DECIMAL);
      out.writeBytes(decimal.unscaledValue().toByteArray());
      out.writeUnsigned(decimal.scale() + (long) MAX_DIGITS);
    } else if (number instanceof Long integer) {
      out.writeByte(LONG);
      out.writeSigned(integer);
    } else {
      out.writeByte(DOUBLE);
      out.writeDouble(number.doubleValue());
    }
  }

  private static Number readNumber(ByteSource in) throws IOException {
    return switch (in.readCount(LONG, DECIMAL)) {
      case LONG -> Long.valueOf(in.readSigned());
      case DOUBLE -> Double.valueOf(in.readFiniteDouble());
      default ->
          new BigDecimal(
              new BigInteger(in.readRaw(in.readCount(1, MAX_DIGITS))),
              in.readCount(0, 2 * MAX_DIGITS) - MAX_DIGITS);
    };
  }

  private void countNode(int depth) throws IOException {
    QueryCodec.checkLimit("levels of conditions", depth, MAX_DEPTH);
    QueryCodec.checkLimit("conditions", ++nodes, MAX_NODES);
  }

  private int countTexts(int count) throws IOException {
    texts += count;
    QueryCodec.checkLimit("texts in lists", texts, MAX_TEXTS);
    return count;
  }
}
