package io.egret.plan;

import io.egret.event.Reserved;
import io.egret.function.Use;
import io.egret.function.Value;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.Term;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** UNION ALL: each branch computes its columns into the same slots, and they run in turn. */
final class Union {
  private final Execution execution;
  private final List<Map<Slot, Term>> computed;

  private Union(int branches, Execution execution) {
    this.execution = execution;
    this.computed = Stream.<Map<Slot, Term>>generate(LinkedHashMap::new).limit(branches).toList();
  }

  static Output of(List<Output> branches, List<Query.Block> blocks, Execution execution) {
    List<Column> first = branches.get(0).columns();
    for (int i = 0; i < branches.size(); i++) {
      int width = branches.get(i).columns().size();
      if (width != first.size()) {
        throw Problem.SYNTAX.at(
            blocks.get(i).place(),
            "Each SELECT of a UNION ALL needs the same number of columns; the first has "
                + first.size()
                + " and this one "
                + width);
      }
    }
    Union union = new Union(branches.size(), execution);
    Use use = execution.use(blocks.get(0).place());
    List<Column> columns = new ArrayList<>();
    for (Column column : first) {
      List<Value> values =
          use.alike(
              branches.stream()
                  .map(branch -> branch.columns().get(columns.size()).value())
                  .toList());
      Slot slot = union.share(values.stream().map(Value::term).toList());
      columns.add(new Column(column.label(), null, () -> values.get(0).in(slot)));
    }
    List<Column> series =
        union
            .shareAlike(
                branches.stream()
                    .map(
                        branch ->
                            branch.series().stream().map(column -> column.value().term()).toList())
                    .toList())
            .stream()
            .map(term -> new Column(Reserved.KEY, null, () -> Value.of(term)))
            .toList();
    List<Term> order =
        union.shareAlike(branches.stream().map(branch -> branch.rows().order().get()).toList());
    return new Output(
        Relation.sealed(union.plan(branches), new Scope(List.of()), () -> order), columns, series);
  }

  private Slot share(List<Term> ofEachBranch) {
    Slot slot = execution.newSlot(ofEachBranch.get(0).type());
    for (int i = 0; i < computed.size(); i++) {
      computed.get(i).put(slot, ofEachBranch.get(i));
    }
    return slot;
  }

  /** The union has an order, or series, if its branches have the same kind, as plain reads do. */
  private List<Term> shareAlike(List<List<Term>> lists) {
    if (lists.stream().map(terms -> terms.stream().map(Term::type).toList()).distinct().count()
        > 1) {
      return List.of();
    }
    return IntStream.range(0, lists.get(0).size())
        .mapToObj(
            position -> share(lists.stream().map(terms -> terms.get(position)).toList()).term())
        .toList();
  }

  private Plan plan(List<Output> branches) {
    List<Plan> plans =
        IntStream.range(0, branches.size())
            .mapToObj(i -> branches.get(i).rows().plan().computing(computed.get(i)))
            .toList();
    return Plan.of(
        () -> {
          Rows rows = Rows.of(List.of());
          for (Plan plan : plans) {
            rows = rows.followedBy(plan::open);
          }
          return rows;
        },
        () -> Plan.explain("union all", plans));
  }
}
