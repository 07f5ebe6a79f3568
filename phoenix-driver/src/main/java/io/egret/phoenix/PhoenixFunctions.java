package io.egret.phoenix;

import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.sql.SqlError;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.phoenix.compile.ExpressionCompiler;
import org.apache.phoenix.compile.FromCompiler;
import org.apache.phoenix.compile.StatementContext;
import org.apache.phoenix.expression.CoerceExpression;
import org.apache.phoenix.expression.Determinism;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.LiteralExpression;
import org.apache.phoenix.expression.function.SingleAggregateFunction;
import org.apache.phoenix.jdbc.PhoenixConnection;
import org.apache.phoenix.jdbc.PhoenixStatement;
import org.apache.phoenix.parse.FunctionParseNode;
import org.apache.phoenix.parse.FunctionParseNode.BuiltInFunctionInfo;
import org.apache.phoenix.parse.ParseNode;
import org.apache.phoenix.parse.ParseNodeFactory;
import org.apache.phoenix.parse.UDFParseNode;
import org.apache.phoenix.query.QueryServices;
import org.apache.phoenix.schema.FunctionNotFoundException;
import org.apache.phoenix.schema.TableRef;
import org.apache.phoenix.schema.types.PDataType;
import org.apache.phoenix.schema.types.PDataTypeFactory;
import org.jspecify.annotations.Nullable;

/** Phoenix's functions, built in or user-defined, through its expression compiler. */
public final class PhoenixFunctions {
  private static final ParseNodeFactory NODES = new ParseNodeFactory();

  private final PhoenixConnection connection;

  PhoenixFunctions(PhoenixConnection connection) {
    this.connection = connection;
  }

  /** The built-in ones, in lower case. */
  public static List<String> names() {
    return ParseNodeFactory.getBuiltInFunctionMultimap().keySet().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList();
  }

  public static boolean isAggregate(String name, int arguments) {
    BuiltInFunctionInfo info = node(name, arguments).getInfo();
    return info != null && info.isAggregate();
  }

  /** The types that a built-in function takes at a position; none if it takes any. */
  public static List<SqlType> accepted(String name, int arguments, int position) {
    return allowed(node(name, arguments), position).stream().map(PhoenixTypes::widest).toList();
  }

  /** A scalar function's value, or empty if there is no such function. */
  public Optional<Term> call(String name, List<Term> arguments, Place place) {
    // The function reads its arguments from a row of their own, where NULLs can be seen first.
    List<Term> operands =
        IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    arguments.get(i).isConstant()
                        ? arguments.get(i)
                        : new Slot(i, arguments.get(i).type()).term())
            .toList();
    return compile(name, operands, false, place)
        .map(
            function ->
                applied(function, arguments, requiredValues(name, arguments.size()), place));
  }

  /** A function for which {@link #isAggregate} holds. */
  public Fold aggregate(String name, List<Term> arguments, Place place) {
    SingleAggregateFunction function =
        (SingleAggregateFunction) compile(name, arguments, true, place).orElseThrow();
    Configuration configuration = connection.getQueryServices().getConfiguration();
    return new Fold(
        PhoenixTypes.widest(function.getDataType()),
        () -> new AggregatorState(function, function.newServerAggregator(configuration), place));
  }

  private static Term applied(
      Expression function, List<Term> arguments, int required, Place place) {
    Term.Evaluator evaluator =
        row -> {
          Row values = new Row();
          for (int i = 0; i < arguments.size(); i++) {
            values.set(i, arguments.get(i).evaluate(row));
            if (values.get(i) == null && i < required) {
              return null;
            }
          }
          return explained(
                  place, () -> Optional.ofNullable(PhoenixTypes.evaluate(function, values)))
              .orElse(null);
        };
    SqlType type = PhoenixTypes.widest(function.getDataType());
    return function.getDeterminism().compareTo(Determinism.PER_STATEMENT) > 0
        ? new Term(type, evaluator, false)
        : Term.over(arguments, type, evaluator);
  }

  /** How many leading arguments give NULL when they are. Some functions, like ABS, would fail. */
  private static int requiredValues(String name, int arguments) {
    BuiltInFunctionInfo info = node(name, arguments).getInfo();
    return info == null || name.startsWith("array_") ? 0 : info.getRequiredArgCount();
  }

  private Optional<Expression> compile(
      String name, List<Term> arguments, boolean aggregate, Place place) {
    FunctionParseNode node = node(name, arguments.size());
    return explained(
        place,
        () -> {
          List<Expression> operands = new ArrayList<>();
          for (Term argument : arguments) {
            // Phoenix answers an aggregate of a literal from a count that only its planner adds.
            boolean literal = argument.isConstant() && !(aggregate && operands.isEmpty());
            operands.add(operand(argument, literal, allowed(node, operands.size())));
          }
          try {
            return Optional.of(new ExpressionCompiler(contextFor(node)).visitLeave(node, operands));
          } catch (FunctionNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  private StatementContext contextFor(FunctionParseNode node) throws SQLException {
    StatementContext context = new StatementContext(new PhoenixStatement(connection));
    context.setCurrentTable(TableRef.EMPTY_TABLE_REF);
    if (node instanceof UDFParseNode userDefined) {
      if (!connection
          .getQueryServices()
          .getProps()
          .getBoolean(QueryServices.ALLOW_USER_DEFINED_FUNCTIONS_ATTRIB, false)) {
        throw new FunctionNotFoundException(node.getName());
      }
      context.setResolver(
          FromCompiler.getResolver(
              connection, TableRef.EMPTY_TABLE_REF, Map.of(node.getName(), userDefined)));
    }
    return context;
  }

  /** Egret widens all values, so one is narrowed again for a function that takes only that. */
  private static Expression operand(Term term, boolean literal, List<PDataType<?>> allowed)
      throws SQLException {
    if (literal) {
      return LiteralExpression.newConstant(narrowed(term.value()), Determinism.ALWAYS);
    }
    Expression operand = new TermExpression(term);
    if (allowed.stream().noneMatch(operand.getDataType()::isCoercibleTo)) {
      for (PDataType<?> type : allowed) {
        if (PhoenixTypes.widest(type).equals(term.type())) {
          return CoerceExpression.create(operand, type);
        }
      }
    }
    return operand;
  }

  private static @Nullable Object narrowed(@Nullable Object value) {
    if (value instanceof Long number && number == number.intValue()) {
      return number.intValue();
    }
    return value == null ? null : PhoenixTypes.toJdbc(value);
  }

  private static List<PDataType<?>> allowed(FunctionParseNode node, int position) {
    return node.getInfo() == null
        ? List.of()
        : Arrays.stream(node.getInfo().getArgs()[position].getAllowedTypes())
            .<PDataType<?>>map(PDataTypeFactory.getInstance()::instanceFromClass)
            .toList();
  }

  private static FunctionParseNode node(String name, int arguments) {
    return NODES.function(
        name, Collections.<ParseNode>nCopies(arguments, NODES.column(null, "x", null)));
  }

  /** Phoenix's functions fail with whatever their libraries throw, and do not say where. */
  static <T> T explained(Place place, SqlError.Action<T> action) {
    try {
      return action.run();
    } catch (SqlError e) {
      throw e;
    } catch (SQLException | IOException | RuntimeException e) {
      String reason = Objects.toString(e.getMessage(), "a wrong argument");
      throw Problem.BAD_VALUE.at(place, place.excerpt() + " failed: " + reason);
    }
  }
}
