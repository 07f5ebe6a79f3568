package io.egret.store.read;

import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.BatchCodec;
import io.egret.table.ReadReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * An operator that returns the row batches in the replies to one scan. It throws a storage failure
 * as an {@link UncheckedIOException}.
 */
final class RemoteBatches implements Operator {
  private final ReplyCursor replies;
  private final SetScan.Listener listener;
  private final QueryContext context;
  private final Queue<byte[]> pieces = new ArrayDeque<>();
  private final Queue<Batch> finished = new ArrayDeque<>();

  private boolean started;
  private @Nullable BitSet emptySalts;

  RemoteBatches(ReplyCursor replies, SetScan.Listener listener, QueryContext context) {
    this.replies = replies;
    this.listener = listener;
    this.context = context;
  }

  @Override
  public @Nullable Batch next() {
    try {
      while (pieces.isEmpty() && finished.isEmpty()) {
        if (!takeReply()) {
          return null;
        }
      }
      return pieces.isEmpty() ? finished.remove() : BatchCodec.decode(pieces.remove());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The answer to the scan's salt probe, for which it starts the scan. Null without a reply. */
  @Nullable BitSet emptySalts() {
    try {
      return started || takeReply() ? emptySalts : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      replies.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean takeReply() throws IOException {
    context.checkCancelled();
    started = true;
    ReadReply reply = replies.next();
    if (reply == null) {
      return false;
    }
    emptySalts = emptySalts != null ? emptySalts : reply.emptySalts();
    listener.worked(reply.work());
    reply.failures().forEach(context.failedConversions()::add);
    pieces.addAll(reply.pieces());
    for (byte[] boundaries : reply.boundaries()) {
      listener
          .finish(BatchCodec.decode(boundaries))
          .drain(batch -> finished.add(batch.materialize()));
    }
    return true;
  }
}
