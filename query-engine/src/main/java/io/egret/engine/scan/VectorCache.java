package io.egret.engine.scan;

import io.egret.block.template.MessageIndex;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Keeps the decoded columns of one block, and the index of its messages, from query to query. */
public interface VectorCache {
  VectorCache NONE =
      new VectorCache() {
        @Override
        public @Nullable Vector get(Key key) {
          return null;
        }

        @Override
        public void put(Key key, Vector vector) {}

        @Override
        public @Nullable MessageIndex getIndex() {
          return null;
        }

        @Override
        public void putIndex(MessageIndex index) {}
      };

  /** A block may have a stored and an extracted column of one name. */
  record Key(ScanColumn column, boolean extracted) {}

  @Nullable Vector get(Key key);

  /** Takes a column that has been decoded since {@link #get} found it missing. */
  void put(Key key, Vector vector);

  @Nullable MessageIndex getIndex();

  /** Takes an index that has been made since {@link #getIndex} found it missing. */
  void putIndex(MessageIndex index);
}
