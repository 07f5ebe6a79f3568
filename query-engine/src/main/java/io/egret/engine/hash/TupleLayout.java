package io.egret.engine.hash;

import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Packs several keys into a tuple of longs. A key of a fixed width takes a long, and a bit that
 * says whether it is NULL. Any other key is numbered by a table of its own and takes half a long.
 * So a text is stored once however many groups have it, and is hashed once for each dictionary
 * entry.
 */
final class TupleLayout {
  /** Where a key lies. The bit counts from the tuple's start, and is that of its flag or its id. */
  private record Field(Type type, int word, int bit, @Nullable GroupByHash values) {
    int bitWord() {
      return bit / Long.SIZE;
    }

    int shift() {
      return bit % Long.SIZE;
    }
  }

  private final List<Field> fields = new ArrayList<>();
  private final List<GroupByHash> tables;
  private final int width;

  /** Takes a table for the values of each key, and uses those of the keys that need one. */
  TupleLayout(List<Type> types, List<GroupByHash> values) {
    this.tables = values;
    int fixed = (int) types.stream().filter(LongKeys::holds).count();
    int word = 0;
    int idBit = Long.SIZE * fixed;
    int flagBit = idBit + Integer.SIZE * (types.size() - fixed);
    for (Type type : types) {
      if (LongKeys.holds(type)) {
        fields.add(new Field(type, word++, flagBit++, null));
      } else {
        fields.add(new Field(type, -1, idBit, values.get(fields.size())));
        idBit += Integer.SIZE;
      }
    }
    width = (flagBit + Long.SIZE - 1) / Long.SIZE;
  }

  /** The number of longs in a tuple. */
  int width() {
    return width;
  }

  /** The tuples of all rows in turn. A value that is not inserted gets an id that no tuple has. */
  long[] pack(Vector[] keys, int size, boolean insert) {
    long[] tuples = new long[Math.multiplyExact(size, width)];
    for (int key = 0; key < keys.length; key++) {
      Field field = fields.get(key);
      GroupByHash values = field.values();
      if (values == null) {
        packWords(field, keys[key].flat(), tuples);
      } else {
        Vector[] column = {keys[key]};
        packIds(field, values.lookUp(column, size, insert).toArray(), tuples);
      }
    }
    return tuples;
  }

  /**
   * Like {@link #pack}, from the ids that each key's values have in its table. It copies no text.
   */
  long[] packKnown(IntFunction<int[]> idsOfKey, int size) {
    long[] tuples = new long[Math.multiplyExact(size, width)];
    for (int key = 0; key < fields.size(); key++) {
      Field field = fields.get(key);
      if (field.values() == null) {
        packWords(field, tables.get(key).keys(idsOfKey.apply(key))[0].flat(), tuples);
      } else {
        packIds(field, idsOfKey.apply(key), tuples);
      }
    }
    return tuples;
  }

  Vector[] unpack(long[] tuples, int[] ids) {
    return fields.stream()
        .map(
            field -> {
              GroupByHash values = field.values();
              return values == null
                  ? unpackWords(field, tuples, ids)
                  : unpackValues(field, values, tuples, ids);
            })
        .toArray(Vector[]::new);
  }

  long sumOverTables(ToLongFunction<GroupByHash> measure) {
    long sum = 0;
    for (Field field : fields) {
      GroupByHash values = field.values();
      sum += values == null ? 0 : measure.applyAsLong(values);
    }
    return sum;
  }

  private void packWords(Field field, FlatVector key, long[] tuples) {
    long[] words = LongKeys.of(key);
    int word = field.word();
    for (int row = 0; row < words.length; row++) {
      tuples[row * width + word] = words[row];
    }
    boolean[] nulls = key.nulls();
    for (int row = 0; nulls != null && row < words.length; row++) {
      if (nulls[row]) {
        tuples[row * width + word] = 0;
        tuples[row * width + field.bitWord()] |= 1L << field.shift();
      }
    }
  }

  private void packIds(Field field, int[] ids, long[] tuples) {
    int word = field.bitWord();
    int shift = field.shift();
    for (int row = 0; row < ids.length; row++) {
      tuples[row * width + word] |= Integer.toUnsignedLong(ids[row]) << shift;
    }
  }

  private Vector unpackWords(Field field, long[] tuples, int[] ids) {
    long[] words = new long[ids.length];
    boolean[] nulls = new boolean[ids.length];
    boolean anyNull = false;
    for (int i = 0; i < ids.length; i++) {
      words[i] = tuples[ids[i] * width + field.word()];
      nulls[i] = (tuples[ids[i] * width + field.bitWord()] >>> field.shift() & 1) != 0;
      anyNull |= nulls[i];
    }
    return LongKeys.toVector(field.type(), words, anyNull ? nulls : null);
  }

  private Vector unpackValues(Field field, GroupByHash values, long[] tuples, int[] ids) {
    int[] valueIds = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      valueIds[i] = (int) (tuples[ids[i] * width + field.bitWord()] >>> field.shift());
    }
    return values.sharedKeys(valueIds);
  }
}
