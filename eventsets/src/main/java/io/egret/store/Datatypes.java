package io.egret.store;

import io.egret.datatype.Datatype;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The built-in datatypes and those that users defined, shared by all sets of a cluster. */
public interface Datatypes {
  /** The datatype of that name, else that of its last part: {@code shop.json} is JSON. */
  Optional<Datatype> resolve(String name) throws IOException;

  /** All of them, by name. */
  List<Datatype> list() throws IOException;

  boolean isBuiltIn(String name);

  /**
   * Defines a datatype, and says whether it did: without {@code replace}, a taken name is left.
   *
   * @throws IllegalArgumentException if the name is that of a built-in one
   */
  boolean define(Datatype datatype, boolean replace) throws IOException;

  /** Forgets a user's datatype, and says whether there was one. */
  boolean drop(String name) throws IOException;
}
