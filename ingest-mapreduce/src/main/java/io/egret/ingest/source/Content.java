package io.egret.ingest.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Bytes that can be read more than once. */
public interface Content {
  static Content of(byte[] bytes) {
    return offset -> new ByteArrayInputStream(bytes, (int) offset, bytes.length);
  }

  InputStream open(long offset) throws IOException;

  default Content upTo(long length) {
    return offset -> new BoundedInputStream(open(offset), Math.max(0, length - offset));
  }
}
