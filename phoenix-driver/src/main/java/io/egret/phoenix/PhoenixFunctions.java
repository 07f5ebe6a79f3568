package io.egret.phoenix;

import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.kernel.ScalarFunction;
import io.egret.engine.function.kernel.ScalarFunction.Trait;
import io.egret.engine.vector.Type;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.phoenix.compile.ExpressionCompiler;
import org.apache.phoenix.compile.FromCompiler;
import org.apache.phoenix.compile.StatementContext;
import org.apache.phoenix.expression.CoerceExpression;
import org.apache.phoenix.expression.Determinism;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.LiteralExpression;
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

/** Calls Phoenix's scalar functions, built in or user-defined, through its expression compiler. */
public final class PhoenixFunctions {
  private static final ParseNodeFactory NODES = new ParseNodeFactory();

  private final PhoenixConnection connection;

  public PhoenixFunctions(PhoenixConnection connection) {
    this.connection = connection;
  }

  /** The built-in ones, in lower case. */
  public static List<String> names() {
    return ParseNodeFactory.getBuiltInFunctionMultimap().keySet().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** The types that a built-in function takes at a position; none if it takes any. */
  public static List<Type> accepted(String name, int arguments, int position) {
    return allowed(node(name, arguments), position).stream().map(PhoenixTypes::widest).toList();
  }

  /** A call that runs in this process, or empty if there is no such function. */
  public Optional<io.egret.engine.expression.Expression> call(
      String name, List<io.egret.engine.expression.Expression> arguments, SourceLocation location) {
    return compile(name, arguments, location)
        .map(
            first -> {
              Set<Trait> traits = EnumSet.of(Trait.LOCAL, Trait.SEES_NULLS);
              if (first.function().getDeterminism().compareTo(Determinism.PER_STATEMENT) > 0) {
                traits.add(Trait.VOLATILE);
              }
              return new io.egret.engine.expression.Expression.Call(
                  new ScalarFunction(
                      name,
                      Expressions.typesOf(arguments),
                      first.result(),
                      traits,
                      "",
                      binding -> compile(name, arguments, location).orElseThrow()),
                  arguments);
            });
  }

  private static int requiredValues(String name, int arguments) {
    BuiltInFunctionInfo info = node(name, arguments).getInfo();
    return info == null || name.startsWith("array_") ? 0 : info.getRequiredArgCount();
  }

  /** Each thread that runs a call needs its own, and the connection is not meant for several. */
  private synchronized Optional<PhoenixKernel> compile(
      String name, List<io.egret.engine.expression.Expression> arguments, SourceLocation location) {
    FunctionParseNode node = node(name, arguments.size());
    if (node.isAggregate()) {
      return Optional.empty();
    }
    return explained(
        location,
        () -> {
          List<ArgumentExpression> columns =
              arguments.stream().map(argument -> new ArgumentExpression(argument.type())).toList();
          List<Expression> operands = new ArrayList<>();
          for (int i = 0; i < columns.size(); i++) {
            operands.add(
                arguments.get(i) instanceof Constant constant
                    ? LiteralExpression.newConstant(narrowed(constant), Determinism.ALWAYS)
                    : operand(columns.get(i), allowed(node, i)));
          }
          try {
            Expression function =
                new ExpressionCompiler(contextFor(node)).visitLeave(node, operands);
            return Optional.of(
                new PhoenixKernel(
                    function, columns, requiredValues(name, columns.size()), location));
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
  private static Expression operand(Expression operand, List<PDataType<?>> allowed)
      throws SQLException {
    if (allowed.stream().noneMatch(operand.getDataType()::isCoercibleTo)) {
      for (PDataType<?> type : allowed) {
        if (PhoenixTypes.widest(type) == PhoenixTypes.widest(operand.getDataType())) {
          return CoerceExpression.create(operand, type);
        }
      }
    }
    return operand;
  }

  private static @Nullable Object narrowed(Constant constant) {
    if (constant.value() instanceof Long number && number == number.intValue()) {
      return number.intValue();
    }
    return PhoenixTypes.toJdbc(constant.type(), constant.value());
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
  static <T> T explained(SourceLocation location, SqlError.Action<T> action) {
    try {
      return action.run();
    } catch (SqlError e) {
      throw e;
    } catch (SQLException | IOException | RuntimeException e) {
      String reason = Objects.toString(e.getMessage(), "a wrong argument");
      throw SqlErrorCode.BAD_VALUE.at(location, location.excerpt() + " failed: " + reason);
    }
  }
}
