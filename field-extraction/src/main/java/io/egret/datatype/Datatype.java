package io.egret.datatype;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * How one kind of log is split and timed.
 *
 * @param options as {@code CREATE DATATYPE ... WITH} spells them; an unknown or wrong one is an
 *     {@link IllegalArgumentException} that names it
 */
public record Datatype(String name, Map<String, String> options) {
  public Datatype {
    options = Collections.unmodifiableMap(new TreeMap<>(options));
  }
}
