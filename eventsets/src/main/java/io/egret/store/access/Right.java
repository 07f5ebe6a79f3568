package io.egret.store.access;

/** What a role may do with a set. */
public enum Right {
  READ,
  WRITE,
  /** Includes the other two. */
  ADMIN
}
