package io.egret.ingest.http;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import io.egret.store.Store;

/** Knows who may send events, and gives each a store that has that user's rights. */
public interface Senders {
  /** Work on a sender's store. */
  interface Work<T> {
    T on(Store store) throws IOException;
  }

  /**
   * Does the work as the user that an {@code Authorization} header proves. Empty if it proves none
   * and one is needed.
   */
  <T> Optional<T> actFor(@Nullable String authorization, Work<T> work) throws IOException;

  /** Asks for no login, so it belongs on loopback. */
  static Senders anyone(Store store) {
    return new Senders() {
      @Override
      public <T> Optional<T> actFor(@Nullable String authorization, Work<T> work) throws IOException {
        return Optional.of(work.on(store));
      }
    };
  }
}
