package io.egret.function;

import io.egret.event.FieldType;
import io.egret.extract.TextField;
import io.egret.match.WorkLimit;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Problem;

/** The functions that take one field from a text, as their namesakes in stock Phoenix do. */
final class TextFields {
  private TextFields() {}

  static Value json(Invocation call) {
    String example = "json_field(_message, 'user.id')";
    return apply(
        call,
        TextField.ofJson(call.takes(2, 2, example).constantText(1, example), WorkLimit.none()));
  }

  static Value pair(Invocation call) {
    String example = "kv_field(_message, 'user')";
    return apply(
        call,
        TextField.ofPairs(call.takes(2, 2, example).constantText(1, example), WorkLimit.none()));
  }

  static Value regex(Invocation call) {
    String example = "regex_field(_message, 'took (\\d+) ms')";
    String expression = call.takes(2, 3, example).constantText(1, example);
    String group = call.arguments().size() > 2 ? call.constantText(2, example) : null;
    return apply(
        call,
        Problem.BAD_VALUE.guard(
            call.place(), () -> TextField.ofRegex(expression, group, WorkLimit.none())));
  }

  private static Value apply(Invocation call, TextField field) {
    Term found =
        call.use().asText(call.get(0)).map(SqlType.VARCHAR, text -> field.in((String) text));
    return Value.field(found, FieldType.VARCHAR);
  }
}
