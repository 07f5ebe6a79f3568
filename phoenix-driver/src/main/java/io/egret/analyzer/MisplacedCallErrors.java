package io.egret.analyzer;

import io.egret.sql.Expr;
import io.egret.sql.Modifiers;
import io.egret.sql.SqlErrorCode;

/** Reports calls that are not allowed where they appear, such as an aggregate in WHERE. */
final class MisplacedCallErrors {
  private MisplacedCallErrors() {}

  static void refuse(Expr.Call call) {
    if (call.isCallOf(Expr.Call.ROW)) {
      throw SqlErrorCode.UNSUPPORTED.at(
          call.location(),
          quote(call)
              + " is a list where one value is needed; lists compare only with lists, as in (a, b) = (1, 2)");
    }
    if (SeriesCall.isSeries(call)) {
      throw SqlErrorCode.GROUPING.at(
          call.location(),
          quote(call)
              + " is a series function and cannot stand here; compute it first, as in SELECT * FROM (SELECT _time, "
              + quote(call)
              + " AS v FROM ...) WHERE v > 0");
    }
    if (FillCalls.of(call).isPresent()) {
      throw SqlErrorCode.GROUPING.at(
          call.location(),
          quote(call)
              + " fills buckets, and cannot stand in WHERE, in an aggregate or without them; write SELECT "
              + quote(call)
              + " FROM ... GROUP BY time(5m)");
    }
    if (Windows.isWindow(call)) {
      throw SqlErrorCode.GROUPING.at(
          call.location(),
          quote(call)
              + " is a window function and cannot stand here; use it in the select list or in QUALIFY");
    }
    if (AggregateCalls.isAggregate(call)) {
      throw SqlErrorCode.GROUPING.at(
          call.location(),
          quote(call)
              + " is an aggregate and cannot stand here; use it in the select list or in HAVING");
    }
    if (WindowCalls.HELP.containsKey(call.name())) {
      throw SqlErrorCode.SYNTAX.at(
          call.location(),
          quote(call)
              + " needs a window, as in "
              + quote(call)
              + " OVER (PARTITION BY f ORDER BY _time)");
    }
    if (Generators.isGenerator(call)) {
      throw SqlErrorCode.UNSUPPORTED.at(
          call.location(),
          quote(call)
              + " gives rows and cannot stand here; put it in FROM, as in FROM t, "
              + quote(call)
              + " AS u(x)");
    }
    if (!call.modifiers().equals(Modifiers.NONE) && FunctionCatalog.names().contains(call.name())) {
      throw SqlErrorCode.SYNTAX.at(
          call.location(),
          "Only an aggregate takes DISTINCT, ORDER BY or FILTER, and " + call.name() + " is none");
    }
  }

  private static String quote(Expr.Call call) {
    return call.location().excerpt();
  }
}
