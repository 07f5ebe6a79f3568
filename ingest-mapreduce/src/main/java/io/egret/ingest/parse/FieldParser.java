package io.egret.ingest.parse;

import java.io.IOException;
import java.util.Map;

/** Reads a record's fields. */
interface FieldParser {
  /**
   * Adds the fields, and says whether the record is well formed. If it is not, those added serve
   * only to find its time.
   *
   * @throws IOException if the record passes a limit
   */
  boolean parse(RawRecord record, Map<String, String> fields) throws IOException;
}
