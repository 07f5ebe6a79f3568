package io.egret.plan;

import io.egret.event.TimeRange;
import io.egret.operator.TimeMerge;
import io.egret.row.Rows;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.Problem;
import io.egret.time.Width;
import java.util.List;

/** Plans a time join. Conditions on its left side go below it; those on its right stay above. */
final class TimeJoin implements Plan, FilterTarget {
  private final From.TimeJoin syntax;

  private final Expr leftTime;
  private final Binder leftBinder;
  private final TimeJoinRight right;
  private final TimeMerge.Match match;
  private Relation left;

  private TimeJoin(
      From.TimeJoin syntax, Relation left, Relation rightRows, Binder binder, Planner planner) {
    this.syntax = syntax;

    this.left = left;
    this.leftBinder = new Binder(planner, left.scope());
    this.leftTime = left.scope().time(syntax.place());
    TimeJoinKeys keys = TimeJoinKeys.of(syntax.on(), left.scope(), rightRows.scope(), binder);
    this.right =
        new TimeJoinRight(
            syntax,
            rightRows.where(keys.rightFilters(), binder),
            keys,
            binder,
            new Binder(planner, rightRows.scope()));
    Term time = leftBinder.use(leftTime).asTime(leftBinder.bind(leftTime));
    this.match =
        new TimeMerge.Match(
            new TimeMerge.Side(time, keys.leftHashKey()),
            right.side(),
            syntax.strict(),
            earliest());
  }

  static Relation of(From.TimeJoin syntax, Relation left, Relation right, Planner planner) {
    Scope scope = left.scope().plus(right.scope().timeJoined());
    TimeJoin join = new TimeJoin(syntax, left, right, new Binder(planner, scope), planner);
    return new Relation(join, scope, left.order(), join, null);
  }

  @Override
  public boolean absorb(Expr condition, Binder user) {
    boolean covered = user.readsOnly(left.scope()::owns, condition);
    if (covered) {
      left = left.where(List.of(condition), user);
    }
    return covered;
  }

  @Override
  public Rows open() {
    return timeline().read(Stretch.ALL, true).open();
  }

  @Override
  public List<String> explain() {
    return timeline().read(Stretch.ALL, true).explain();
  }

  @Override
  public boolean ascendsBy(Term time) {
    return match.left().time().equals(time);
  }

  Timeline timeline() {
    Timeline events = Timeline.of(left, leftTime, leftBinder);
    return events.readBy(
        (stretch, ordered) -> {
          Plan input = events.read(stretch, true);
          TimeRange times =
              events.seeker().map(seeker -> seeker.extent(stretch)).orElse(stretch.times());
          return Plan.of(
              () -> {
                right.checkKeys();
                return new TimeMerge(input.open(), right.upTo(times.end(), match), match);
              },
              () ->
                  Plan.explain("client time join" + describe(), List.of(input, right.plan(times))));
        });
  }

  private Term earliest() {
    Expr within = syntax.within();
    if (within == null) {
      return Term.constant(SqlType.TIMESTAMP, null);
    }
    if (!(within instanceof Expr.Literal literal
        && (literal.value() instanceof Width || literal.value() instanceof String))) {
      throw Problem.BAD_VALUE.at(
          within.place(), within.place().excerpt() + " is no width; write one like WITHIN 90d");
    }
    Width width =
        Problem.BAD_VALUE.guard(within.place(), () -> Width.parse(String.valueOf(literal.value())));
    return leftBinder
        .bind(
            new Expr.Call(
                "-", List.of(leftTime, new Expr.Literal(width, within.place())), within.place()))
        .term();
  }

  private String describe() {
    return (syntax.on().isEmpty() ? "" : " on " + Plan.list(syntax.on().stream()))
        + (syntax.strict() ? ": the last event before" : ": the last event at or before")
        + (syntax.within() == null ? "" : ", within " + syntax.within().place().excerpt());
  }
}
