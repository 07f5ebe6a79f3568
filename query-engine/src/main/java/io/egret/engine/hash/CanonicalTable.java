package io.egret.engine.hash;

import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table for one key that is a decimal or an array. It finds values by their {@link
 * CanonicalBytes}, and keeps each as it first appeared, so that {@code 1.10} keeps its zero.
 */
final class CanonicalTable implements HashTable {
  private static final int BYTES_PER_OBJECT = 48;

  private final Type type;
  private final BytesTable table = new BytesTable(Type.VARBINARY);
  private final List<@Nullable Object> values = new ArrayList<>();
  private long valueBytes;

  CanonicalTable(Type type) {
    this.type = type;
  }

  static boolean holds(Type type) {
    return type == Type.DECIMAL || type.isArray();
  }

  @Override
  public int[] lookUp(Vector[] keys, int size, boolean insert) {
    FlatVector key = keys[0].flat();
    BytesVector bytes = CanonicalBytes.of(key);
    int[] ids = table.lookUp(new Vector[] {bytes}, size, insert);
    for (int row = 0; values.size() < table.size(); row++) {
      if (ids[row] == values.size()) {
        Object value = key.get(row);
        values.add(value);
        long objects = value instanceof List<?> elements ? 1 + elements.size() : 1;
        valueBytes += BYTES_PER_OBJECT * objects + bytes.ends()[row] - bytes.starts()[row];
      }
    }
    return ids;
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public Vector[] keys(int[] ids) {
    List<@Nullable Object> chosen = new ArrayList<>(ids.length);
    for (int id : ids) {
      chosen.add(values.get(id));
    }
    return new Vector[] {Vectors.of(type, chosen)};
  }

  @Override
  public long retainedBytes() {
    return table.retainedBytes() + valueBytes;
  }

  @Override
  public long growthBytes(int more) {
    return table.growthBytes(more) + (long) BYTES_PER_OBJECT * more;
  }
}
