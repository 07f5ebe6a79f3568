package io.egret.cli.output;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Aligned columns, as wide as the first rows need. A later, wider value pushes its line along. */
final class TablePrinter implements Printer {
  private static final int MEASURED_ROWS = 1_000;
  private static final long MEASURED_CHARACTERS = 4 << 20;

  /** One long value should not pad every other line to its length. */
  private static final int MAX_PADDED_WIDTH = 120;

  private record Cell(String text, boolean alignsRight) {
    static Cell of(@Nullable Object value) {
      return new Cell(
          value == null ? "NULL" : Controls.escape(Results.text(value)),
          value instanceof BigDecimal);
    }

    int width() {
      return new AttributedString(text).columnLength();
    }
  }

  private final PrintWriter out;
  private final int[] widths;
  private final List<List<Cell>> held = new ArrayList<>();
  private long heldCharacters;
  private boolean measured;

  TablePrinter(List<String> labels, PrintWriter out) {
    this.out = out;
    this.widths = new int[labels.size()];
    hold(labels.stream().map(Cell::of).toList());
  }

  @Override
  public void row(List<@Nullable Object> values) {
    List<Cell> cells = values.stream().map(Cell::of).toList();
    if (measured) {
      print(cells);
      return;
    }
    hold(cells);
    if (held.size() > MEASURED_ROWS || heldCharacters > MEASURED_CHARACTERS) {
      finish();
    }
  }

  @Override
  public void finish() {
    if (!measured) {
      measured = true;
      List<Cell> rule = new ArrayList<>();
      for (int width : widths) {
        rule.add(new Cell("-".repeat(width), false));
      }
      held.add(1, rule);
      held.forEach(this::print);
      held.clear();
    }
  }

  private void hold(List<Cell> cells) {
    held.add(cells);
    for (int column = 0; column < widths.length; column++) {
      int width = cells.get(column).width();
      widths[column] = Math.max(widths[column], Math.min(width, MAX_PADDED_WIDTH));
      heldCharacters += width;
    }
  }

  private void print(List<Cell> cells) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      Cell cell = cells.get(column);
      String padding = " ".repeat(Math.max(0, widths[column] - cell.width()));
      line.append(column == 0 ? "" : "  ").append(cell.alignsRight() ? padding : "");
      line.append(cell.text())
          .append(cell.alignsRight() || column == widths.length - 1 ? "" : padding);
    }
    out.println(line);
  }
}
