package io.egret.ingest;

import io.egret.eventsets.EventSetOptions;
import io.egret.store.StreamRecords;
import io.egret.store.StreamWriter;
import java.io.IOException;

/** All that a load needs of a set. */
interface Destination extends StreamRecords {
  EventSetOptions options();

  StreamWriter writer() throws IOException;

  void removeStream(long stream) throws IOException;
}
