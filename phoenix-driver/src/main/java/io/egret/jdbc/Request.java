package io.egret.jdbc;

import io.egret.sql.Command;
import io.egret.sql.ParsedSql;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** A statement's text with its parameters, as either engine can run it. */
interface Request {
  ParsedSql sql();

  /** The syntax tree, for Egret. */
  Command read();

  /** Whether an earlier run showed that it is Phoenix's, so that the catalog need not be asked. */
  boolean isKnownToPhoenix();

  /** Runs it in Phoenix, under the limits of that statement, and gives the one with the result. */
  Statement runInPhoenix(Statement plain) throws SQLException;

  /** Text without parameters. */
  record Plain(ParsedSql sql) implements Request {
    @Override
    public Command read() {
      return sql.read(Map.of());
    }

    @Override
    public boolean isKnownToPhoenix() {
      return false;
    }

    @Override
    public Statement runInPhoenix(Statement plain) throws SQLException {
      plain.execute(sql.text());
      return plain;
    }
  }
}
