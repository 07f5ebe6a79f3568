package io.egret.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The formats of {@code --format}. */
public enum Format {
  TABLE,
  CSV,
  JSON,
  CHART;

  public Printer printer(List<String> labels, PrintWriter out) throws IOException {
    return switch (this) {
      case TABLE -> new TablePrinter(labels, out);
      case CSV -> new CsvPrinter(labels, out);
      case JSON -> new JsonPrinter(labels, out);
      case CHART -> new ChartPrinter(labels, out);
    };
  }

  /** sqlline draws no charts. */
  public String sqllineName() {
    return (this == CHART ? TABLE : this).name().toLowerCase(Locale.ROOT);
  }
}
