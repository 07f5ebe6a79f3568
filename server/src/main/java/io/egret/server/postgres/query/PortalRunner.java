package io.egret.server.postgres.query;

import io.egret.server.postgres.command.SessionCommand;
import io.egret.server.postgres.value.FormatCodes;
import io.egret.server.postgres.value.ResultColumn;
import io.egret.server.postgres.value.RowEncoder;
import io.egret.server.postgres.wire.MessageBuffer;
import io.egret.server.postgres.wire.MessageOutput;
import io.egret.server.postgres.wire.SqlState;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Describes and runs portals, for both the simple and the extended query protocol. */
record PortalRunner(
    Backend backend,
    Transaction transaction,
    NamedObjects<ParsedStatement> statements,
    NamedObjects<Portal> portals) {
  static final long ALL_ROWS = Long.MAX_VALUE;

  /** The driver's statements that return no rows and change nothing stored. */
  private static final Set<String> NO_WRITES = Set.of("SET", "RESET", "KILL");

  /** The statements whose update count says whether they have changed anything. */
  private static final Set<String> COUNTED_WRITES = Set.of("INSERT", "UPSERT", "UPDATE", "DELETE");

  static PortalRunner of(Backend backend) {
    NamedObjects<Portal> portals = NamedObjects.ofPortals(backend.memory());
    return new PortalRunner(
        backend,
        new Transaction(backend, portals),
        NamedObjects.ofStatements(backend.memory()),
        portals);
  }

  /**
   * Sends a RowDescription, and returns whether the portal has rows. A query is started here, so
   * that it is planned only once.
   */
  boolean describe(Portal portal) throws IOException, SQLException {
    Optional<DriverCall> call = Optional.empty();
    if (portal.command().orElse(null) instanceof SessionCommand.Fetch fetch && !fetch.moves()) {
      call = Optional.of(cursorOf(fetch).start(backend));
    } else if (portal.isQuery()) {
      call = Optional.of(portal.start(backend)).filter(DriverCall::hasRows);
    }
    if (call.isPresent()) {
      sendDescription(portal.statement(), call.get().columns(), formatsOf(portal));
    }
    return call.isPresent();
  }

  /** The same before any value is bound, after a ParameterDescription. */
  boolean describe(ParsedStatement statement) throws IOException, SQLException {
    DriverCall.Description planned = statement.plan(backend);
    Optional<List<ResultColumn>> columns =
        statement.command().orElse(null) instanceof SessionCommand.Fetch fetch && !fetch.moves()
            ? Optional.of(cursorOf(fetch).start(backend).columns())
            : planned.columns().filter(any -> statement.isQuery());
    MessageBuffer message = backend.out().begin('t');
    message.int16(planned.parameters().size());
    planned.parameters().forEach(type -> message.int32(type.oid()));
    backend.out().end();
    if (columns.isPresent()) {
      sendDescription(statement, columns.get(), FormatCodes.TEXT);
    }
    return columns.isPresent();
  }

  /** Sends up to this many rows, and then a CommandComplete or a PortalSuspended. */
  void execute(Portal portal, long maxRows) throws IOException, SQLException {
    backend.activity().checkCancelled();
    ParsedStatement statement = portal.statement();
    Optional<SessionCommand> command = portal.command();
    if (statement.isEmpty()) {
      backend.out().send('I');
    } else if (portal.isQuery()) {
      long count = sendRows(portal, portal.start(backend), maxRows);
      if (count == maxRows) {
        backend.out().send('s');
      } else {
        backend
            .out()
            .commandComplete(statement.isQuery() ? statement.tag(count) : "SELECT " + count);
      }
    } else {
      portal.runOnce();
      backend
          .out()
          .commandComplete(
              command.isPresent() ? run(command.get(), portal, maxRows) : update(portal));
    }
  }

  private String update(Portal portal) throws IOException, SQLException {
    String verb = portal.statement().verb();
    boolean writes = !NO_WRITES.contains(verb);
    DriverCall call;
    try {
      call = portal.start(backend);
    } catch (SQLException e) {
      if (writes) {
        transaction.noteFailedWrite(e);
      }
      throw e;
    }
    if (writes && (call.updateCount() > 0 || !COUNTED_WRITES.contains(verb))) {
      transaction.noteWrite();
    }
    call.sendWarnings();
    return portal.statement().tag(call.updateCount());
  }

  /** Gives the command tag. */
  private String run(SessionCommand command, Portal portal, long maxRows)
      throws IOException, SQLException {
    if (command instanceof SessionCommand.OfTransaction own) {
      return transaction.run(own);
    }
    if (command instanceof SessionCommand.CopyOut copy) {
      return "COPY " + new CopyOut(backend, copy).run();
    }
    if (command instanceof SessionCommand.CopyIn copy) {
      return "COPY " + new CopyIn(backend, transaction, copy).run();
    }
    if (command instanceof SessionCommand.Declare declare) {
      declare(declare, portal);
      return "DECLARE CURSOR";
    }
    if (command instanceof SessionCommand.Fetch fetch) {
      if (maxRows < fetch.count() && !fetch.moves()) {
        throw SqlState.FEATURE_NOT_SUPPORTED.error(
            "The row limit of a FETCH's portal must not be below its count");
      }
      DriverCall cursor = cursorOf(fetch).start(backend);
      return fetch.moves()
          ? "MOVE " + cursor.forEachRow(fetch.count(), () -> {})
          : "FETCH " + sendRows(portal, cursor, fetch.count());
    }
    if (command instanceof SessionCommand.Close close) {
      return "CLOSE CURSOR" + remove(close.cursor(), portals);
    }
    if (command instanceof SessionCommand.Deallocate deallocate) {
      return "DEALLOCATE" + remove(deallocate.name(), statements);
    }
    if (command instanceof SessionCommand.Nothing nothing) {
      return nothing.tag();
    }
    if (transaction.state() != Transaction.State.IDLE) {
      throw SqlState.ACTIVE_SQL_TRANSACTION.error("DISCARD ALL cannot run inside a transaction");
    }
    remove(Optional.empty(), statements);
    backend.settings().resetAll();
    return "DISCARD" + remove(Optional.empty(), portals);
  }

  private void declare(SessionCommand.Declare declare, Portal portal) throws SQLException {
    if (!declare.withHold() && transaction.state() == Transaction.State.IDLE) {
      throw SqlState.NO_ACTIVE_SQL_TRANSACTION.error("A cursor needs BEGIN, or WITH HOLD");
    }
    ParsedStatement.requireQuery(declare.query());
    Portal cursor = portal.toCursor(declare.binary() ? FormatCodes.BINARY : FormatCodes.TEXT);
    portals.add(declare.cursor(), cursor);
    try {
      cursor.start(backend);
    } catch (SQLException e) {
      portals.remove(declare.cursor());
      throw e;
    }
  }

  private Portal cursorOf(SessionCommand.Fetch fetch) throws SQLException {
    Portal cursor = portals.get(fetch.cursor());
    if (!cursor.isQuery()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
          "The portal \"" + fetch.cursor() + "\" has no rows");
    }
    return cursor;
  }

  /** Only a FETCH in a Query message follows its cursor's BINARY. */
  private FormatCodes formatsOf(Portal portal) throws SQLException {
    return portal.binding().isOfQueryMessage()
            && portal.command().orElse(null) instanceof SessionCommand.Fetch fetch
        ? cursorOf(fetch).binding().resultFormats()
        : portal.binding().resultFormats();
  }

  private long sendRows(Portal portal, DriverCall call, long limit)
      throws IOException, SQLException {
    FormatCodes formats = formatsOf(portal);
    portal.statement().requireAsDescribed(call.columns());
    requireFit(portal.statement(), formats, call.columns());
    RowEncoder encoder = call.encoder(formats);
    MessageOutput out = backend.out();
    long count =
        call.forEachRow(
            limit,
            () -> {
              encoder.writeRow(out.begin('D'));
              out.end();
            });
    call.sendWarnings();
    return count;
  }

  private void sendDescription(
      ParsedStatement statement, List<ResultColumn> columns, FormatCodes formats)
      throws IOException, SQLException {
    requireFit(statement, formats, columns);
    MessageBuffer message = backend.out().begin('T');
    message.int16(columns.size());
    for (int index = 0; index < columns.size(); index++) {
      ResultColumn column = columns.get(index);
      message.string(column.name());
      // No table, and no position in one.
      message.int32(0);
      message.int16(0);
      message.int32(column.type().oid());
      message.int16(column.type().length());
      // No type modifier.
      message.int32(-1);
      message.int16(formats.isBinary(index) ? 1 : 0);
    }
    backend.out().end();
    statement.describedAs(columns);
  }

  private static void requireFit(
      ParsedStatement statement, FormatCodes formats, List<ResultColumn> columns)
      throws SQLException {
    if (!formats.fits(columns.size())) {
      statement.requireAsDescribed(columns);
      throw SqlState.PROTOCOL_VIOLATION.error(
          "Bind gave "
              + formats.binary().size()
              + " result formats for "
              + columns.size()
              + " columns");
    }
  }

  /** Removes the named one or all, and gives the end of the tag. */
  private static String remove(Optional<String> name, NamedObjects<?> registry)
      throws SQLException {
    if (name.isEmpty()) {
      registry.removeIf(any -> true);
      return " ALL";
    }
    registry.get(name.get());
    registry.remove(name.get());
    return "";
  }
}
