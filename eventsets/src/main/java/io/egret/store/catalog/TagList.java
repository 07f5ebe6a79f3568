package io.egret.store.catalog;

import io.egret.store.Denials;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Names with tags, as one empty cell for each pair. Cells are only ever added, so writers need no
 * coordination. Several lists can share a row, and so a read. Thread-safe.
 */
final class TagList {
  /** Every query reads the whole list. */
  static final int MAX_NAMES = 10_000;

  private final TextTable table;
  private final String row;
  private final String prefix;
  private Map<String, Set<String>> known = new HashMap<>();

  TagList(TextTable table, String row, String list) {
    this.table = table;
    this.row = row;
    this.prefix = list + "/";
  }

  /** This list's part of the row's cells. */
  Map<String, Set<String>> in(Map<String, String> cells) {
    Map<String, Set<String>> tags = new HashMap<>();
    for (String column : cells.keySet()) {
      if (column.startsWith(prefix)) {
        int colon = column.indexOf(':');
        tagsOf(tags, column.substring(colon + 1)).add(column.substring(prefix.length(), colon));
      }
    }
    return tags;
  }

  /** Adds the tags, spelled as their {@code toString}. A full list takes no new name. */
  synchronized void add(Map<String, ? extends Set<?>> seen) throws IOException {
    if (missing(seen, known).isEmpty()) {
      return;
    }
    // For a user who may only write, all that is known is what this list has added.
    Map<String, Set<String>> stored = Denials.orElse(() -> in(table.row(row)), known);
    Map<String, String> cells = new HashMap<>();
    missing(seen, stored)
        .forEach(
            (name, tags) -> {
              if (stored.containsKey(name) || stored.size() < MAX_NAMES) {
                tagsOf(stored, name).addAll(tags);
                tags.forEach(tag -> cells.put(prefix + tag + ":" + name, ""));
              }
            });
    if (!cells.isEmpty()) {
      known = new HashMap<>();
      table.put(row, cells);
    }
    known = stored;
  }

  private static Map<String, Set<String>> missing(
      Map<String, ? extends Set<?>> seen, Map<String, Set<String>> present) {
    Map<String, Set<String>> missing = new HashMap<>();
    seen.forEach(
        (name, tags) -> {
          for (Object tag : tags) {
            if (!present.getOrDefault(name, Set.of()).contains(tag.toString())) {
              tagsOf(missing, name).add(tag.toString());
            }
          }
        });
    return missing;
  }

  private static Set<String> tagsOf(Map<String, Set<String>> tags, String name) {
    return tags.computeIfAbsent(name, unused -> new HashSet<>());
  }
}
