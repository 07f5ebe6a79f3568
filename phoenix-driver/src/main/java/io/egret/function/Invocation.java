package io.egret.function;

import io.egret.phoenix.PhoenixFunctions;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** A call whose arguments are bound. */
public record Invocation(
    Expr.Call call, List<Value> arguments, ZoneId zone, Instant now, PhoenixFunctions phoenix) {
  public String name() {
    return call.name();
  }

  public Place place() {
    return call.place();
  }

  public Use use() {
    return new Use(zone, call.place());
  }

  public Value get(int position) {
    return arguments.get(position);
  }

  /** Checks the number of arguments. */
  Invocation takes(int least, int most, String example) {
    if (arguments.size() < least || arguments.size() > most) {
      throw Problem.UNKNOWN_FUNCTION.at(
          place(),
          place().excerpt() + " has the wrong number of arguments; write it like " + example);
    }
    return this;
  }

  /** The text of an argument that must be a constant. */
  String constantText(int position, String example) {
    Term text = use().asText(get(position));
    if (text.isConstant() && text.value() instanceof String value) {
      return value;
    }
    throw Problem.BAD_VALUE.at(
        call.arguments().get(position).place(),
        place().excerpt() + " needs a constant, as in " + example);
  }

  /** The value of an argument that must be a constant number. */
  Number constantNumber(int position, String example) {
    if (get(position).term().isConstant() && get(position).term().value() instanceof Number value) {
      return value;
    }
    throw Problem.BAD_VALUE.at(
        call.arguments().get(position).place(),
        place().excerpt() + " needs a constant number, as in " + example);
  }

  Invocation with(List<Value> others) {
    return new Invocation(call, others, zone, now, phoenix);
  }
}
