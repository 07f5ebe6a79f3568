package io.egret.execution;

import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Comparison;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.execution.PhysicalStep.Site;
import io.egret.phoenix.PhoenixTable;
import io.egret.plan.EventSource;
import io.egret.plan.PlanNode.ScanNode;
import io.egret.plan.PlanNode.TableScanNode;
import io.egret.plan.Symbols;
import io.egret.query.Extraction;
import io.egret.store.StoredSet;
import io.egret.store.read.LayoutChoice;
import io.egret.store.read.SetScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the physical steps that read an EventSet or a Phoenix table. */
final class ScanSteps {
  private ScanSteps() {}

  static PhysicalStep ofEvents(ScanNode node, Set<Reference> needed, PlanExecution planExecution) {
    EventSource source = node.source();
    List<Reference> layout = List.copyOf(needed);
    List<ScanColumn> columns = layout.stream().map(source::columnOf).toList();
    ScanFilter filter = source.filterOf(node.filter());
    List<ScanColumn> read = Stream.concat(columns.stream(), filter.columns().stream()).toList();
    Extraction extraction = source.extractionFor(read);
    SetScan scan =
        source
            .set()
            .extracting(extraction, planExecution.execution()::typeChanged)
            .scan(filter, node.order());
    List<Reference> sampled =
        read.stream()
            .distinct()
            .filter(
                column ->
                    column.type().isNumber()
                        && extraction.sampledTypes().containsKey(column.name()))
            .map(source::reference)
            .toList();

    return new PhysicalStep(
        List.of(),
        layout,
        describe(node, filter, scan, layout, planExecution.symbols()),
        source.pushdown() ? Site.SERVER : Site.CLIENT,
        self -> {
          if (!sampled.isEmpty()) {
            planExecution.uncheckedScans().put(node, sampled);
          }
          RemoteScan remote =
              new RemoteScan(
                  scan,
                  columns,
                  self,
                  List.of(),
                  planExecution,
                  () -> planExecution.uncheckedScans().remove(node));
          return source.pushdown()
              ? RowStreams.of(remote, planExecution)
              : RowStreams.of(remote.open(), planExecution);
        });
  }

  static PhysicalStep ofTable(
      TableScanNode node, Set<Reference> needed, PlanExecution planExecution) {
    List<Reference> layout = List.copyOf(needed);
    PhoenixTable table =
        new PhoenixTable(node.name(), layout.stream().map(node.columns()::get).toList());
    for (Expression hint : node.hints()) {
      PhoenixTable.Column column =
          hint.children().isEmpty() ? null : node.columns().get(hint.children().get(0));
      if (column != null
          && hint instanceof Comparison comparison
          && comparison.right() instanceof Constant constant
          && constant.value() != null) {
        table.narrow(column, comparison.operator().symbol(), List.of(constant.value()));
      } else if (column != null && hint instanceof Expression.In in) {
        table.narrow(column, "IN", in.constants());
      }
    }
    return new PhysicalStep(
        List.of(),
        layout,
        "read Phoenix table: " + table.sql(),
        Site.CLIENT,
        self ->
            RowStreams.of(
                List.of(
                    table
                        .read(
                            planExecution.execution().session().phoenix(), planExecution.context())
                        .countedIn(self.stats())),
                planExecution));
  }

  private static String describe(
      ScanNode node, ScanFilter filter, SetScan scan, List<Reference> layout, Symbols symbols) {
    StoredSet set = node.source().set();
    LayoutChoice choice = set.layoutFor(filter, node.order());
    List<String> lines =
        new ArrayList<>(
            List.of(
                "read EventSet " + set.name(),
                "layout: " + choice.layout() + " (" + choice.reason() + ")"));
    lines.addAll(scan.explain());
    node.source().applyDescriptions().forEach(apply -> lines.add("server " + apply));
    if (!node.filter().equals(Expression.TRUE)) {
      lines.add("server filter: " + symbols.describe(Expressions.conjuncts(node.filter())));
    }
    lines.add(
        "columns: "
            + layout.stream()
                .map(symbols::describe)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", ")));
    if (node.order() != ScanOrder.ANY) {
      lines.add(
          "server order: "
              + (node.order() == ScanOrder.BACKWARD ? "newest first" : "oldest first"));
    }
    return String.join("\n  ", lines);
  }
}
