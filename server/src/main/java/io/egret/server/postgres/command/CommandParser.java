package io.egret.server.postgres.command;

import io.egret.server.postgres.wire.SqlState;
import io.egret.sql.Scripts;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Parses the statements that the server runs itself: those on transactions, prepared statements,
 * cursors and COPY.
 */
public final class CommandParser {
  private final TokenCursor tokens;

  private CommandParser(TokenCursor tokens) {
    this.tokens = tokens;
  }

  /** Parses a statement, or returns empty if it should go to the driver. */
  public static Optional<SessionCommand> parse(Scripts.Statement statement) throws SQLException {
    List<String> start = statement.words();
    String verb = start.get(0);
    boolean isOwn =
        switch (verb) {
          case "BEGIN",
              "START",
              "COMMIT",
              "END",
              "ROLLBACK",
              "ABORT",
              "SAVEPOINT",
              "RELEASE",
              "DISCARD",
              "UNLISTEN",
              "DEALLOCATE",
              "DECLARE",
              "FETCH",
              "MOVE",
              "CLOSE",
              "COPY" ->
              true;
          case "SET" ->
              start.stream().limit(3).anyMatch(Set.of("TRANSACTION", "CHARACTERISTICS")::contains);
          default -> false;
        };
    if (!isOwn) {
      return Optional.empty();
    }
    TokenCursor tokens = new TokenCursor(statement.text(), statement.offset());
    tokens.expect(verb);
    SessionCommand command = new CommandParser(tokens).after(verb);
    if (!tokens.isAtEnd()) {
      throw tokens.expected("the end of the statement");
    }
    return Optional.of(command);
  }

  private SessionCommand after(String verb) throws SQLException {
    return switch (verb) {
      case "BEGIN" -> {
        tokens.takeAny("WORK", "TRANSACTION");
        yield new SessionCommand.Begin("BEGIN", modes());
      }
      case "START" -> {
        tokens.expect("TRANSACTION");
        yield new SessionCommand.Begin("START TRANSACTION", modes());
      }
      case "SET" -> {
        boolean ofSession = tokens.take("SESSION CHARACTERISTICS AS");
        tokens.takeAny("SESSION", "LOCAL");
        tokens.expect("TRANSACTION");
        yield new SessionCommand.SetModes(modes(), ofSession);
      }
      case "COMMIT", "END" -> end(true);
      case "ROLLBACK", "ABORT" -> end(false);
      case "SAVEPOINT" -> new SessionCommand.Savepoint(tokens.name());
      case "RELEASE" -> new SessionCommand.Release(nameAfter("SAVEPOINT"));
      case "DISCARD" -> discard();
      case "UNLISTEN" -> {
        if (!tokens.take("*")) {
          tokens.name();
        }
        yield new SessionCommand.Nothing(verb);
      }
      case "DEALLOCATE" ->
          new SessionCommand.Deallocate(
              tokens.takeAny("ALL", "PREPARE ALL")
                  ? Optional.empty()
                  : Optional.of(nameAfter("PREPARE")));
      case "CLOSE" ->
          new SessionCommand.Close(
              tokens.take("ALL") ? Optional.empty() : Optional.of(tokens.name()));
      case "DECLARE" -> declare();
      case "FETCH", "MOVE" -> fetch(verb.equals("MOVE"));
      default -> new CopyParser(tokens).parse();
    };
  }

  private SessionCommand.Modes modes() {
    Optional<Boolean> readOnly = Optional.empty();
    boolean wantsSnapshot = false;
    while (true) {
      if (tokens.take("READ ONLY")) {
        readOnly = Optional.of(true);
      } else if (tokens.take("READ WRITE")) {
        readOnly = Optional.of(false);
      } else if (tokens.takeAny(
          "ISOLATION LEVEL SERIALIZABLE", "ISOLATION LEVEL REPEATABLE READ")) {
        wantsSnapshot = true;
      } else if (!tokens.takeAny(
          "ISOLATION LEVEL READ COMMITTED",
          "ISOLATION LEVEL READ UNCOMMITTED",
          "DEFERRABLE",
          "NOT DEFERRABLE",
          ",")) {
        return new SessionCommand.Modes(readOnly, wantsSnapshot);
      }
    }
  }

  private SessionCommand end(boolean commits) throws SQLException {
    tokens.takeAny("WORK", "TRANSACTION");
    if (!commits && tokens.take("TO")) {
      return new SessionCommand.RollbackTo(nameAfter("SAVEPOINT"));
    }
    return new SessionCommand.End(
        commits, !tokens.take("AND NO CHAIN") && tokens.take("AND CHAIN"));
  }

  private SessionCommand discard() throws SQLException {
    if (tokens.take("ALL")) {
      return new SessionCommand.DiscardAll();
    }
    for (String what : List.of("PLANS", "SEQUENCES", "TEMP", "TEMPORARY")) {
      if (tokens.take(what)) {
        return new SessionCommand.Nothing("DISCARD " + StringUtils.removeEnd(what, "ORARY"));
      }
    }
    throw tokens.expected("ALL, PLANS, SEQUENCES or TEMP");
  }

  private SessionCommand declare() throws SQLException {
    String name = tokens.name();
    boolean binary = false;
    while (!tokens.take("CURSOR")) {
      if (tokens.take("BINARY")) {
        binary = true;
      } else if (tokens.isAt("SCROLL")) {
        throw forwardOnly();
      } else if (!tokens.takeAny("NO SCROLL", "ASENSITIVE", "INSENSITIVE")) {
        throw tokens.expected("CURSOR");
      }
    }
    boolean withHold = !tokens.take("WITHOUT HOLD") && tokens.take("WITH HOLD");
    tokens.expect("FOR");
    return new SessionCommand.Declare(name, binary, withHold, tokens.query());
  }

  private SessionCommand fetch(boolean moves) throws SQLException {
    long count = 1;
    if (!tokens.isAtLast() && !tokens.take("NEXT")) {
      tokens.take("FORWARD");
      count = tokens.take("ALL") ? Long.MAX_VALUE : tokens.number().orElse(1);
      if (count == 0
          || (!tokens.isAtLast()
              && Stream.of("-", "PRIOR", "FIRST", "LAST", "ABSOLUTE", "RELATIVE", "BACKWARD")
                  .anyMatch(tokens::isAt))) {
        throw forwardOnly();
      }
    }
    tokens.takeAny("FROM", "IN");
    return new SessionCommand.Fetch(tokens.name(), count, moves);
  }

  /** The keyword is optional, and may itself be the name. */
  private String nameAfter(String keyword) throws SQLException {
    if (!tokens.isAtLast()) {
      tokens.take(keyword);
    }
    return tokens.name();
  }

  private SQLException forwardOnly() {
    return tokens.error(SqlState.FEATURE_NOT_SUPPORTED, "A cursor only moves forward");
  }
}
