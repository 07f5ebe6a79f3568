package io.egret.server.postgres.command;

import java.sql.SQLException;

/** An error at a location in what the client sent. */
public final class LocatedError extends SQLException {
  private static final long serialVersionUID = 1;

  private final int position;

  LocatedError(SQLException error, int position) {
    super(error.getMessage(), error.getSQLState(), error);
    this.position = position;
  }

  /** In characters, from 1. */
  public int position() {
    return position;
  }
}
