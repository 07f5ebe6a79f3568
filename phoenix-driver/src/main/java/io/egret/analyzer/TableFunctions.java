package io.egret.analyzer;

import io.egret.datatype.Datatype;
import io.egret.extract.Pipeline;
import io.egret.extract.StepKind;
import io.egret.session.Execution;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The table functions of APPLY, such as {@code parse_json}. Each runs a field extraction pipeline
 * on its first argument.
 */
final class TableFunctions {
  private static final String OF_DATATYPE = "parse";

  /** A function that is one step. Its further arguments are the step's. */
  private record OneStep(StepKind kind, int fewest, int most, String example, String finds) {}

  private static final Map<String, OneStep> ONE_STEP =
      Map.of(
          "parse_json",
          new OneStep(
              StepKind.JSON,
              1,
              1,
              "parse_json(_message)",
              "the fields of a JSON object, or of each object in an array"),
          "parse_autokv",
          new OneStep(StepKind.KV, 1, 2, "parse_autokv(_message)", "the key=value pairs"),
          "parse_regex",
          new OneStep(
              StepKind.REGEX,
              2,
              2,
              "parse_regex(_message, '(?<user>\\w+)')",
              "the named groups of the first match"),
          "parse_grok",
          new OneStep(
              StepKind.GROK,
              2,
              2,
              "parse_grok(_message, '%{IP:client}')",
              "the named parts of the first match"),
          "parse_dissect",
          new OneStep(
              StepKind.DISSECT,
              2,
              2,
              "parse_dissect(_message, '%{level} %{text}')",
              "the parts between the pattern's fixed texts"),
          "parse_csv",
          new OneStep(
              StepKind.DELIMITED,
              2,
              3,
              "parse_csv(_message, 'a,b,c')",
              "the cells, under these names"));

  private TableFunctions() {}

  static Stream<String> help() {
    return Stream.concat(
        ONE_STEP.values().stream().map(step -> step.example() + ": after APPLY, " + step.finds()),
        Stream.of("parse(_message, 'access'): after APPLY, the fields that this datatype finds"));
  }

  static Pipeline pipelineOf(Expr.Call call, Analyzer analyzer) {
    if (call.isCallOf(OF_DATATYPE)) {
      String name = constants(call, 2, 2, "parse(_message, 'access')", analyzer).get(0);
      return ofDatatype(name, call.location(), analyzer.execution());
    }
    OneStep step = ONE_STEP.get(call.name());
    if (step == null) {
      throw SqlErrorCode.UNKNOWN_FUNCTION.at(
          call.location(),
          "APPLY has no function %s; it has %s and %s"
              .formatted(
                  call.name(), String.join(", ", new TreeSet<>(ONE_STEP.keySet())), OF_DATATYPE));
    }
    List<String> arguments = constants(call, step.fewest(), step.most(), step.example(), analyzer);
    return SqlErrorCode.BAD_VALUE.guard(
        call.location(), () -> Pipeline.of(step.kind(), arguments.toArray(String[]::new)));
  }

  private static Pipeline ofDatatype(String name, SourceLocation location, Execution execution) {
    Map<String, Datatype> all = SqlError.unchecked(execution.session().store().datatypes()::byName);
    Datatype datatype =
        Datatype.resolve(name, all)
            .orElseThrow(
                () ->
                    SqlErrorCode.UNKNOWN_DATATYPE.at(
                        location,
                        "There is no datatype "
                            + name
                            + SpellingSuggestions.hint(name, all.keySet())));
    if (datatype.steps().isEmpty()) {
      throw SqlErrorCode.BAD_VALUE.at(
          location,
          "The datatype "
              + name
              + " has no steps; for delimited text use parse_csv(_message, 'a,b,c')");
    }
    return datatype.pipeline();
  }

  /** The arguments after the text. */
  private static List<String> constants(
      Expr.Call call, int fewest, int most, String example, Analyzer analyzer) {
    List<Expr> arguments = call.arguments();
    if (arguments.size() < fewest
        || arguments.size() > most
        || arguments.stream().skip(1).flatMap(Expr::walk).anyMatch(Expr.Name.class::isInstance)) {
      throw SqlErrorCode.UNKNOWN_FUNCTION.at(
          call.location(),
          call.location().excerpt() + " has the wrong arguments; write it like " + example);
    }
    return arguments.stream().skip(1).map(analyzer::constantText).toList();
  }
}
