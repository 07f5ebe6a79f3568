package io.egret.store.access;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

/** What a role may do with a set. */
public enum Right {
  READ,
  WRITE,
  /** Includes the other two. */
  ADMIN
}
