package io.egret.analyzer;

import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.scalar.SpecialFunctions;
import io.egret.catalog.CatalogFunctions;
import io.egret.engine.aggregate.Aggregates;
import io.egret.engine.function.ScalarFunctions;
import io.egret.engine.function.kernel.ScalarFunction;
import io.egret.engine.series.WindowFunctions;
import io.egret.phoenix.PhoenixFunctions;
import io.egret.sql.Macros;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lists every function that a query can call, for SHOW FUNCTIONS, error messages and the manual.
 */
public final class FunctionCatalog {
  /**
   * One way to call a function.
   *
   * @param names the first is the one in the usage
   */
  public record Entry(String family, List<String> names, String usage, String description) {
    private static Entry of(String family, List<String> names, String help) {
      String[] parts = help.split("\\): ", 2);
      return new Entry(family, names, parts[0] + ")", parts[1]);
    }

    private static Entry of(String family, String help) {
      return of(family, List.of(help.substring(0, help.indexOf('('))), help);
    }
  }

  private FunctionCatalog() {}

  /** By family, and within one by name. Phoenix's functions are not among them. */
  public static List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    SpecialFunctions.ALL.forEach(
        special -> entries.add(Entry.of(special.family(), special.names(), special.help())));
    for (ScalarFunction function : ScalarFunctions.all()) {
      List<String> synonyms =
          ScalarFunctions.names().stream()
              .filter(
                  name ->
                      !name.equals(function.name())
                          && ScalarFunctions.named(name).contains(function))
              .toList();
      if (ScalarFunctions.names().contains(function.name())) {
        entries.add(
            Entry.of(
                ScalarFunctions.familyOf(function),
                Stream.concat(Stream.of(function.name()), synonyms.stream()).toList(),
                function.help()));
      }
    }
    Aggregates.declarations()
        .forEach(
            declared ->
                entries.add(
                    Entry.of(
                        "Aggregates",
                        declared.names().stream().filter(name -> !name.startsWith("$")).toList(),
                        declared.help())));
    CatalogFunctions.ALL.stream()
        .filter(function -> !function.help().startsWith("$"))
        .forEach(
            function -> entries.add(Entry.of("PostgreSQL", function.names(), function.help())));
    AggregateCalls.OWN_HELP.forEach(help -> entries.add(Entry.of("Aggregates", help)));
    WindowCalls.HELP.values().forEach(help -> entries.add(Entry.of("Windows", help)));
    WindowFunctions.names()
        .forEach(
            name -> entries.add(Entry.of("Series", WindowFunctions.named(name).get(0).help())));
    FillCalls.HELP.forEach((names, help) -> entries.add(Entry.of("Series", names, help)));
    Stream.concat(Generators.HELP.values().stream(), TableFunctions.help())
        .forEach(help -> entries.add(Entry.of("Tables", help)));
    Macros.all()
        .forEach(
            macro ->
                entries.add(
                    new Entry(
                        macro.family(),
                        macro.names(),
                        macro.names().get(0) + "(" + String.join(", ", macro.parameters()) + ")",
                        macro.help())));
    return entries.stream()
        .filter(entry -> !entry.names().isEmpty())
        .distinct()
        .sorted(
            Comparator.comparing(Entry::family)
                .thenComparing(entry -> entry.names().get(0))
                .thenComparing(Entry::usage))
        .toList();
  }

  /** In lower case, with those of Phoenix. */
  public static SortedSet<String> names() {
    NavigableSet<String> known = new TreeSet<>(PhoenixFunctions.names());
    entries().forEach(entry -> known.addAll(entry.names()));
    known.removeIf(name -> !Character.isLowerCase(name.charAt(0)));
    return known;
  }

  /** The error for a call that nothing binds. */
  static SqlError unknown(Invocation call) {
    List<String> usages =
        entries().stream()
            .filter(entry -> entry.names().contains(call.name()))
            .map(Entry::usage)
            .toList();
    if (!usages.isEmpty()) {
      return call.wrongCount(String.join(" or ", usages));
    }
    return SqlErrorCode.UNKNOWN_FUNCTION.at(
        call.location(),
        names().contains(call.name())
            ? call.location().excerpt() + " has the wrong number of arguments"
            : "There is no function "
                + call.name()
                + SpellingSuggestions.hint(call.name(), names()));
  }
}
