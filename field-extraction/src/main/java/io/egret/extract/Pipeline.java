package io.egret.extract;

import io.egret.event.FieldType;
import io.egret.event.Reserved;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps that find a datatype's fields, in order.
 *
 * @param types those that the datatype declares
 */
public record Pipeline(List<Step> steps, Map<String, FieldType> types) {
  public static final int MAX_STEPS = 100;

  /**
   * Raise this whenever a step finds other fields in some text than it did before. Blocks store
   * extracted fields with this number, and those of another number are extracted again.
   */
  public static final int PARSER_VERSION = 2;

  public Pipeline {
    if (steps.size() > MAX_STEPS) {
      throw new IllegalArgumentException("A pipeline has at most " + MAX_STEPS + " steps");
    }
    steps = List.copyOf(steps);
    types = Map.copyOf(types);
  }

  /** One step over the message. */
  public static Pipeline of(StepKind kind, String... arguments) {
    return new Pipeline(List.of(new Step(kind, Reserved.MESSAGE, List.of(arguments))), Map.of());
  }

  /** The fields that are known without looking at any text. */
  public Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    steps.forEach(step -> names.addAll(step.parser().names()));
    names.addAll(new TreeSet<>(types.keySet()));
    return names;
  }

  /** Whether texts can bring other fields than the {@link #names}. */
  public boolean isOpen() {
    return steps.stream().anyMatch(step -> step.parser().isOpen());
  }

  public boolean mayYield(String field) {
    return stepsProducing(field).findAny().isPresent();
  }

  /** The type that the datatype or the format gives a field. Any other has to be sampled. */
  public Optional<FieldType> typeOf(String field) {
    return Optional.ofNullable(types.get(field))
        .or(() -> stepsProducing(field).findFirst().flatMap(step -> step.parser().typeOf(field)));
  }

  /**
   * Whether only a look at events tells all the fields, their types, and whether values fit those.
   */
  public boolean needsSample() {
    return isOpen()
        || !types.isEmpty()
        || names().stream().anyMatch(name -> typeOf(name).isEmpty());
  }

  /**
   * False only if no message with these terms can give the field this value.
   *
   * @param terms whether the messages may have a term
   */
  public boolean mayYield(String field, String value, Predicate<String> terms) {
    return stepsProducing(field)
        .anyMatch(
            step ->
                !step.source().equals(Reserved.MESSAGE)
                    || step.parser().termsFor(field, value).stream().allMatch(terms));
  }

  /** Whether each number in the field is written as {@link Long#toString} writes it. */
  public boolean writesPlainIntegers(String field) {
    return stepsProducing(field).allMatch(step -> step.parser().writesPlainIntegers(field));
  }

  /** The columns that are read to find these fields. */
  public List<String> inputsFor(Collection<String> fields) {
    return stepsFor(fields).stream().map(Step::source).toList();
  }

  /** The steps that these fields depend on. */
  List<Step> stepsFor(Collection<String> fields) {
    Set<String> needed = new HashSet<>(fields);
    Deque<Step> kept = new ArrayDeque<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (needed.stream().anyMatch(field -> gives(step, field))) {
        kept.addFirst(step);
        needed.add(step.source());
      }
    }
    return List.copyOf(kept);
  }

  private Stream<Step> stepsProducing(String field) {
    return steps.stream().filter(step -> gives(step, field));
  }

  private static boolean gives(Step step, String field) {
    return !Reserved.contains(field)
        && (step.parser().isOpen() || step.parser().names().contains(field));
  }

  /** As {@code CREATE DATATYPE ... AS} takes it. */
  @Override
  public String toString() {
    return steps.stream().map(Step::toString).collect(Collectors.joining(", "));
  }
}
