package io.egret.phoenix;

import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.SortKey;
import io.egret.sql.SqlError;
import io.egret.store.Store;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.phoenix.compile.StatementContext;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.OrderByExpression;
import org.apache.phoenix.iterate.OrderedResultIterator;
import org.apache.phoenix.jdbc.PhoenixConnection;
import org.apache.phoenix.jdbc.PhoenixDriver;
import org.apache.phoenix.jdbc.PhoenixStatement;
import org.apache.phoenix.query.QueryServices;
import org.apache.phoenix.query.QueryServicesOptions;
import org.apache.phoenix.schema.tuple.Tuple;
import org.apache.phoenix.util.ReadOnlyProps;
import org.jspecify.annotations.Nullable;

/** What Egret uses of one Phoenix connection. */
public final class Engine {
  private final PhoenixConnection connection;
  private final ReadOnlyProps settings;

  public Engine(Connection phoenix) throws SQLException {
    this.connection = phoenix.unwrap(PhoenixConnection.class);

    this.settings = connection.getQueryServices().getProps();
  }

  /** Connects without the driver manager, which may not see Phoenix's driver from here. */
  public static Connection connect(String url, Properties properties) throws SQLException {
    return PhoenixDriver.INSTANCE.connect(url, properties);
  }

  /** The store on Phoenix's own connection to HBase. */
  public Store openStore() throws SQLException, IOException {
    try (Admin admin = connection.getQueryServices().getAdmin()) {
      return Store.on(admin.getConnection());
    }
  }

  /** The bytes that an operator may hold before it turns to disk. */
  public long spoolThreshold() {
    return settings.getLongBytes(
        QueryServices.CLIENT_SPOOL_THRESHOLD_BYTES_ATTRIB,
        QueryServicesOptions.DEFAULT_CLIENT_SPOOL_THRESHOLD_BYTES);
  }

  public PhoenixFunctions functions() {
    return new PhoenixFunctions(connection);
  }

  /**
   * Reads all the input and gives it in order, spooling to disk past Phoenix's threshold.
   *
   * @param limit how many rows are wanted, which bounds the memory; more may come
   */
  public Rows sort(Rows input, List<SortKey> keys, long limit) {
    // The feed computes the keys, so that a failure in one is still Egret's.
    byte[][] current = new byte[keys.size()][];
    List<OrderByExpression> order = new ArrayList<>();
    for (SortKey key : keys) {
      int position = order.size();
      Expression bytes = TermExpression.latest(() -> current[position]);
      order.add(
          OrderByExpression.createByCheckIfOrderByReverse(
              bytes, key.nullsLast(), !key.descending(), false));
    }
    Function<Row, byte[][]> keysOf = Operators.sortBytes(keys.stream().map(SortKey::term).toList());
    Feed feed =
        new Feed(
            input,
            row -> {
              System.arraycopy(keysOf.apply(row), 0, current, 0, current.length);
              return new RowTuple(row);
            });
    try (input) {
      return sorted(feed, order, limit < Integer.MAX_VALUE ? Math.max(1, (int) limit) : null);
    }
  }

  /** Joins on equal keys. A row whose key is NULL matches nothing. */
  public Rows join(JoinSide left, JoinSide right) {
    return MergeJoin.open(
        this, new StatementContext(new PhoenixStatement(connection)), left, right);
  }

  private Rows sorted(Feed feed, List<OrderByExpression> order, @Nullable Integer limit) {

    boolean spools =
        settings.getBoolean(
            QueryServices.CLIENT_ORDERBY_SPOOLING_ENABLED_ATTRIB,
            QueryServicesOptions.DEFAULT_CLIENT_ORDERBY_SPOOLING_ENABLED);

    OrderedResultIterator sorter =
        new OrderedResultIterator(feed, order, spools, spoolThreshold(), limit, null);
    Rows rows =
        Rows.of(
            () -> {
              Tuple tuple = SqlError.fetch(sorter::next);
              return tuple == null ? null : RowTuple.rowOf(tuple);
            },
            () -> SqlError.perform(sorter::close));
    try {
      SqlError.perform(sorter::peek);
      feed.rethrow();
      return rows;
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
  }
}
