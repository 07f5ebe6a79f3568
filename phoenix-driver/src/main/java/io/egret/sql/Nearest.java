package io.egret.sql;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a misspelt name meant. */
public final class Nearest {
  private Nearest() {}

  /** The end of a message: the known name that is the fewest edits away, if any name is known. */
  public static String hint(String name, Collection<String> known) {
    String wanted = name.toLowerCase(Locale.ROOT);
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    return known.stream()
        .map(other -> Map.entry(other, edits.apply(wanted, other.toLowerCase(Locale.ROOT))))
        .min(Map.Entry.comparingByValue())
        .map(nearest -> "; the nearest name is " + nearest.getKey())
        .orElse("");
  }
}
