package io.egret.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The table of bounds, in Markdown. */
final class Verdicts {
  private final List<String> lines =
      new ArrayList<>(
          List.of("| Work | Measure | Found | Must | Aim | |", "|---|---|---|---|---|---|"));
  private boolean held = true;

  /** For a factor that should be large. An aim of zero is none. */
  void atLeast(String work, String measure, double found, double must, double aim) {
    add(work, measure, found, "≥ ", must, aim, found >= must, found >= aim);
  }

  void atMost(String work, String measure, double found, double must, double aim) {
    add(work, measure, found, "≤ ", must, aim, found <= must, found <= aim);
  }

  void sameAnswers(Scores egret, String peer, Scores other) {
    other.answers.forEach(
        (work, answer) -> {
          if (!answer.matches(requireNonNull(egret.answers.get(work)))) {
            held = false;
            lines.add(
                "| "
                    + work.title
                    + " | the answer of "
                    + peer
                    + " | "
                    + answer
                    + " | "
                    + egret.answers.get(work)
                    + " | | DIFFERENT |");
          }
        });
  }

  /** Says whether every must held. */
  boolean print() {
    lines.forEach(System.out::println);
    return held;
  }

  private void add(
      String work,
      String measure,
      double found,
      String sign,
      double must,
      double aim,
      boolean meetsMust,
      boolean meetsAim) {
    held &= meetsMust;
    String verdict = !meetsMust ? "**missed**" : aim > 0 && meetsAim ? "aim met" : "holds";
    lines.add(
        String.join(
            " | ",
            "| " + work,
            measure,
            Timing.rounded(found),
            sign + plain(must),
            aim > 0 ? sign + plain(aim) : "",
            verdict + " |"));
  }

  private static String plain(double bound) {
    return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }
}
