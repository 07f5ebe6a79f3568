package io.egret.datatype;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How one kind of log is split and timed.
 *
 * @param options as {@code CREATE DATATYPE ... WITH} spells them; an unknown or wrong one is an
 *     {@link IllegalArgumentException} that names it
 */
public record Datatype(String name, Map<String, String> options) {
  public Datatype {
    if (name.isBlank()) {
      throw new IllegalArgumentException("A datatype needs a name");
    }
    Map<String, String> checked = new TreeMap<>();
    options.forEach(
        (option, value) -> {
          Rule<?> rule = Rule.named(option);
          rule.check(value, rule.name());
          checked.put(rule.name(), value);
        });
    options = Collections.unmodifiableMap(checked);
  }

  /** What this datatype says about a rule. Where it says nothing, the file decides. */
  public <T> Optional<T> get(Rule<T> rule) {
    return Optional.ofNullable(options.get(rule.name())).map(rule::read);
  }
}
