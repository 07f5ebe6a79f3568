package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression.Constant;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A call whose arguments are bound. */
public record Invocation(Expr.Call call, List<Value> arguments, Coercions coercions) {
  public String name() {
    return call.name();
  }

  public SourceLocation location() {
    return call.location();
  }

  public Value get(int position) {
    return arguments.get(position);
  }

  Invocation withFirst(Value argument) {
    return new Invocation(
        call, Stream.concat(Stream.of(argument), arguments.stream()).toList(), coercions);
  }

  /** Checks the number of arguments. */
  public Invocation takes(int least, int most, String example) {
    if (arguments.size() < least || arguments.size() > most) {
      throw wrongCount(example);
    }
    return this;
  }

  public SqlError wrongCount(String example) {
    return SqlErrorCode.UNKNOWN_FUNCTION.at(
        location(),
        location().excerpt() + " has the wrong number of arguments; write it like " + example);
  }

  /** The text of an argument that must be a constant. */
  String constantText(int position, String example) {
    if (coercions.asText(get(position)) instanceof Constant constant
        && constant.value() instanceof String text) {
      return text;
    }
    throw notConstant(position, example);
  }

  /**
   * The arguments from a position on, which must be constants. A DECIMAL becomes a Long or a
   * Double.
   */
  public List<Object> constantsFrom(int first, String example) {
    return constantsFrom(first, arguments.size(), example);
  }

  private List<Object> constantsFrom(int first, int end, String example) {
    List<Object> constants = new ArrayList<>();
    for (int position = first; position < end; position++) {
      if (!(get(position).expression() instanceof Constant constant) || constant.value() == null) {
        throw notConstant(position, example);
      }
      Object value = constant.value();
      constants.add(
          value instanceof BigDecimal decimal
              ? Objects.requireNonNullElse(
                  Values.number(decimal.stripTrailingZeros().toPlainString()), value)
              : value);
    }
    return constants;
  }

  /** A whole number of at least the minimum, which must be a constant. */
  public long constantCount(int position, long least, String example) {
    if (constantsFrom(position, position + 1, example).get(0) instanceof Long count
        && count >= least) {
      return count;
    }
    throw notConstant(position, example);
  }

  /** The example that a function's help starts with. */
  public static String exampleIn(String help) {
    return help.split(": ", 2)[0];
  }

  private SqlError notConstant(int position, String example) {
    return SqlErrorCode.BAD_VALUE.at(
        call.arguments().get(position).location(),
        location().excerpt() + " needs a constant, as in " + example);
  }
}
