package io.egret.eventsets;

import java.io.IOException;

/** A set of that name exists already. */
public final class EventSetExistsException extends IOException {
  private static final long serialVersionUID = 1;

  public EventSetExistsException(String name) {
    super("The EventSet " + name + " exists already");
  }
}
