package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.Aggregation;
import io.egret.query.TypedColumn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bytes and the order of one aggregation's group keys. */
final class GroupKeys {
  private final List<TypedColumn> columns = new ArrayList<>();

  GroupKeys(Aggregation aggregation) {
    if (aggregation.buckets() != null) {
      columns.add(new TypedColumn(Reserved.TIME, FieldType.BIGINT));
    }
    columns.addAll(aggregation.groups());
  }

  void write(ByteSink out, GroupKey key) {
    for (Object value : key.values()) {
      TypedValues.write(out, value);
    }
  }

  GroupKey read(ByteSource in) throws CorruptBlockException {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = TypedValues.read(in, columns.get(i).type());
    }
    return new GroupKey(values);
  }

  List<GroupKey> sorted(Collection<GroupKey> keys) {
    List<GroupKey> sorted = new ArrayList<>(keys);
    sorted.sort(this::compare);
    return sorted;
  }

  private int compare(GroupKey leftKey, GroupKey rightKey) {
    for (int i = 0; i < columns.size(); i++) {
      Object left = leftKey.values().get(i);
      Object right = rightKey.values().get(i);
      if (!Objects.equals(left, right)) {
        return left == null || right == null
            ? Boolean.compare(left != null, right != null)
            : TypedValues.compare(columns.get(i), left, right);
      }
    }
    return 0;
  }
}
