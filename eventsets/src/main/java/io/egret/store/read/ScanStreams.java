package io.egret.store.read;

import io.egret.engine.QueryContext;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.operator.Operator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes the streams of one read, each of which is an HBase scan.
 *
 * @param replies makes the scan of a part, without sending it
 */
record ScanStreams(
    LayoutReader reader,
    ScanOrder order,
    Function<ScanPlan.Part, ReplyCursor> replies,
    Supplier<SetScan.Listener> listeners,
    QueryContext context) {

  /** A stream for each part or, where the order does not matter, for each region of a part. */
  List<Operator> of(List<ScanPlan.Part> parts) {
    return (order == ScanOrder.ANY ? reader.byRegion(parts) : parts)
        .stream().map(part -> Operator.lazy(() -> batchesOf(replies.apply(part)))).toList();
  }

  /** The streams of the salt buckets that have events. */
  List<Operator> skipping(EmptySalts salts) {
    ScanPlan.Part likely = salts.likelyOnlyPart();
    if (likely == null) {
      return of(salts.neededParts(null));
    }
    RemoteBatches first = batchesOf(replies.apply(likely).withSaltProbe());
    if (order == ScanOrder.ANY) {
      Operator others = Operator.lazy(() -> Operator.concat(besides(likely, first, salts)));
      return List.of(Operator.concat(List.of(first, others)));
    }
    // A merge must know its streams, so the first scan starts now.
    try {
      return Stream.concat(Stream.of(first), besides(likely, first, salts).stream()).toList();
    } catch (RuntimeException e) {
      first.close();
      throw e;
    }
  }

  /** The streams that the first one's reply shows to be needed too, which are mostly none. */
  private List<Operator> besides(ScanPlan.Part scanned, RemoteBatches first, EmptySalts salts) {
    List<ScanPlan.Part> needed = salts.neededParts(first.emptySalts());
    return of(needed.stream().filter(part -> !part.equals(scanned)).toList());
  }

  private RemoteBatches batchesOf(ReplyCursor cursor) {
    return new RemoteBatches(cursor, listeners.get(), context);
  }
}
