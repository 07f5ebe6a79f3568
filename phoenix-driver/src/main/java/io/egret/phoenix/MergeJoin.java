package io.egret.phoenix;

import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.SortKey;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.SqlError;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Pair;
import org.apache.phoenix.compile.ExplainPlan;
import org.apache.phoenix.compile.QueryPlan;
import org.apache.phoenix.compile.StatementContext;
import org.apache.phoenix.execute.DelegateQueryPlan;
import org.apache.phoenix.execute.SortMergeJoinPlan;
import org.apache.phoenix.execute.TupleProjector;
import org.apache.phoenix.execute.visitor.QueryPlanVisitor;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.ProjectedColumnExpression;
import org.apache.phoenix.iterate.ParallelScanGrouper;
import org.apache.phoenix.iterate.ResultIterator;
import org.apache.phoenix.parse.JoinTableNode.JoinType;
import org.apache.phoenix.parse.SelectStatement;
import org.apache.phoenix.schema.DelegateTable;
import org.apache.phoenix.schema.PColumn;
import org.apache.phoenix.schema.PColumnImpl;
import org.apache.phoenix.schema.PName;
import org.apache.phoenix.schema.PNameFactory;
import org.apache.phoenix.schema.PTable;
import org.apache.phoenix.schema.SortOrder;
import org.apache.phoenix.schema.TableRef;
import org.apache.phoenix.schema.tuple.Tuple;
import org.apache.phoenix.schema.types.PVarbinary;

/**
 * Phoenix's sort-merge join, which unlike its hash join needs no cache in the region servers. Each
 * side is a table of one column, which holds the encoded row.
 */
final class MergeJoin {
  private static final byte[] MATCHABLE = {2};
  private static final PTable SIDE = tableOf(1);
  private static final PTable JOINED = tableOf(2);

  private MergeJoin() {}

  static Rows open(Engine engine, StatementContext context, JoinSide left, JoinSide right) {
    if (right.kept() && !left.kept()) {
      return open(engine, context, right, left);
    }
    JoinType type = right.kept() ? JoinType.Full : left.kept() ? JoinType.Left : JoinType.Inner;
    Input first = new Input(engine, left, (byte) 0);
    try {
      Input second = new Input(engine, right, (byte) 1);
      ResultIterator joined =
          SqlError.unchecked(() -> plan(context, type, first, second).iterator());
      List<Expression> halves = List.of(column(JOINED, 0), column(JOINED, 1));
      return Rows.of(
          () -> {
            Tuple tuple = SqlError.fetch(joined::next);
            first.feed.rethrow();
            second.feed.rethrow();
            return tuple == null ? null : decode(tuple, halves);
          },
          () -> {
            try (first.rows;
                second.rows) {
              SqlError.perform(joined::close);
            }
          });
    } catch (RuntimeException e) {
      first.rows.close();
      throw e;
    }
  }

  private static QueryPlan plan(StatementContext context, JoinType type, Input left, Input right)
      throws SQLException {
    return new SortMergeJoinPlan(
        context,
        SelectStatement.SELECT_ONE,
        TableRef.EMPTY_TABLE_REF,
        type,
        left,
        right,
        new Pair<>(left.keys(), right.keys()),
        right.keys(),
        JOINED,
        SIDE,
        SIDE,
        1,
        false,
        new Pair<>(List.of(), List.of()));
  }

  private static Row decode(Tuple tuple, List<Expression> columns) {
    Row row = new Row();
    ImmutableBytesWritable bytes = new ImmutableBytesWritable();
    for (Expression column : columns) {
      column.evaluate(tuple, bytes);
      RowCodec.decode(bytes.get(), bytes.getOffset(), bytes.getLength(), row);
    }
    return row;
  }

  private static Expression column(PTable table, int position) {
    return new ProjectedColumnExpression(
        table.getColumns().get(position), table.getColumns(), position, "row");
  }

  private static PTable tableOf(int width) {
    PName name = PNameFactory.newName("row");
    PColumn column =
        new PColumnImpl(
            name,
            name,
            PVarbinary.INSTANCE,
            null,
            null,
            true,
            0,
            SortOrder.ASC,
            null,
            null,
            false,
            null,
            false,
            false,
            name.getBytes(),
            0);
    return new DelegateTable(null) {
      @Override
      public List<PColumn> getColumns() {
        return Collections.nCopies(width, column);
      }
    };
  }

  /**
   * A sorted side. Phoenix matches NULL keys, so each side's become a byte that the other lacks.
   */
  private static final class Input extends DelegateQueryPlan {
    private final Rows rows;
    private final Feed feed;
    private byte[] lastKey = MATCHABLE;

    Input(Engine engine, JoinSide side, byte unmatchable) {
      super(null);
      Function<Row, byte[]> key =
          row ->
              side.key().evaluate(row) instanceof byte[] bytes
                  ? Bytes.add(MATCHABLE, bytes)
                  : new byte[] {unmatchable};
      SortKey order = SortKey.ascending(new Term(SqlType.VARBINARY, key::apply, false));
      rows = engine.sort(side.rows().get(), List.of(order), Long.MAX_VALUE);
      Term encoded = new Term(SqlType.VARBINARY, RowCodec::encode, false);
      TupleProjector projector = new TupleProjector(new Expression[] {new TermExpression(encoded)});
      feed =
          new Feed(
              rows,
              row -> {
                lastKey = key.apply(row);
                return projector.projectResults(new RowTuple(row));
              });
    }

    /** The join asks for a tuple's key right after reading it. */
    List<Expression> keys() {
      return List.of(TermExpression.latest(() -> lastKey));
    }

    @Override
    public ResultIterator iterator(ParallelScanGrouper grouper, Scan scan) {
      return feed;
    }

    @Override
    public Set<TableRef> getSourceRefs() {
      return Set.of();
    }

    @Override
    public ExplainPlan getExplainPlan() {
      return ExplainPlan.EMPTY_PLAN;
    }

    @Override
    public <T> T accept(QueryPlanVisitor<T> visitor) {
      return visitor.defaultReturn(this);
    }
  }
}
