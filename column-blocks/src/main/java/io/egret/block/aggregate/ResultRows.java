package io.egret.block.aggregate;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An aggregation's result. Rows are made as they are read, so that they never fill the heap. */
final class ResultRows extends AbstractList<List<@Nullable Object>> implements RandomAccess {
  private final Groups groups;
  private final List<States> states;
  private final int[][] ids;
  private final int[] order;

  ResultRows(Groups groups, List<States> states) {
    this.groups = groups;
    this.states = states;
    this.ids = groups.ids();
    this.order = groups.sorted(ids);
  }

  @Override
  public int size() {
    return order.length;
  }

  @Override
  public List<@Nullable Object> get(int index) {
    int group = order[index];
    List<@Nullable Object> row = new ArrayList<>(ids.length + states.size());
    for (int column = 0; column < ids.length; column++) {
      row.add(groups.column(column).valueOf(ids[column][group]));
    }
    for (States each : states) {
      row.add(each.result(group));
    }
    return row;
  }
}
