package io.egret.session;

import io.egret.engine.FailedConversions;
import io.egret.engine.expression.Expression;
import io.egret.plan.Symbols;
import io.egret.sql.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers a statement's conversions from text, and builds the warnings for values that fail to
 * convert. Thread-safe.
 */
public final class ConversionWarnings {
  /** What is converted, and what it should have been, such as "number". */
  private record Subject(Expression text, String wanted) {}

  private final Symbols symbols;
  private final FailedConversions failures = new FailedConversions();
  private final Map<List<Object>, Integer> numbers = new HashMap<>();
  private final List<Subject> subjects = new ArrayList<>();

  ConversionWarnings(Symbols symbols) {
    this.symbols = symbols;
  }

  public FailedConversions failures() {
    return failures;
  }

  /** Each location counts by itself, since several may read the same rows. */
  public synchronized long numberOf(Expression text, String wanted, SourceLocation location) {
    Subject subject = new Subject(text, wanted);
    return numbers.computeIfAbsent(
        List.of(subject, location),
        any -> {
          subjects.add(subject);
          return subjects.size() - 1;
        });
  }

  synchronized List<String> list() {
    Map<Subject, FailedConversions.Failures> worst = new LinkedHashMap<>();
    failures
        .list()
        .forEach(
            found ->
                worst.merge(
                    subjects.get(found.conversion()),
                    found,
                    (one, other) -> one.count() >= other.count() ? one : other));
    return worst.entrySet().stream()
        .map(entry -> describe(entry.getKey(), entry.getValue()))
        .distinct()
        .toList();
  }

  private String describe(Subject subject, FailedConversions.Failures found) {
    return (found.count() == 1
            ? "%d value of %s was read as NULL because it is no %s: '%s'"
            : "%d values of %s were read as NULL because each is no %s, such as '%s'")
        .formatted(
            found.count(), symbols.describe(subject.text()), subject.wanted(), found.example());
  }
}
