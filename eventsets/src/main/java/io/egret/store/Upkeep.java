package io.egret.store;

import java.io.Closeable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import java.time.Duration;
import java.util.concurrent.Future;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import java.util.Set;

/** Looks after all sets in the background, until it is closed. Several may run on one cluster. */
public final class Upkeep {
  /** In seconds; a setting of the cluster, or a system property. */
  public static final String RETENTION_INTERVAL = "egret.retention.seconds";

  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
  private static final long DEFAULT_RETENTION_SECONDS = 600;
  private static final Duration ROUND = Duration.ofSeconds(15);

  private Upkeep() {}

  public static Closeable start(Store store, Configuration configuration) {
    Duration retention =
        Duration.ofSeconds(Long.getLong(RETENTION_INTERVAL, configuration.getLong(RETENTION_INTERVAL, DEFAULT_RETENTION_SECONDS)));
    Set<String> busy = ConcurrentHashMap.newKeySet();
    return Workers.repeat(
        ROUND,
        () -> {
          for (StoredSet set : store.sets()) {
            // A long backfill of one set must not hold up the others.
            if (busy.add(set.name())) {
              Future<Boolean> unused = Workers.start(() -> { keepUp(set, retention); return busy.remove(set.name()); });
            }
          }
        });
  }

  private static void keepUp(StoredSet set, Duration retention) {
    try {
      set.admin().keepUp(retention);
    } catch (IOException | RuntimeException e) {
      LOG.warn("The upkeep of {} failed, and will be tried again", set.name(), e);
    }
  }
}
