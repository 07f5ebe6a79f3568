package io.egret.ingest.stream;

import java.util.List;
import java.util.stream.Stream;

/**
 * The most recent streams that were loaded from one path. It finds a file's stream when the first
 * event cannot: if that event was half written, if other options pick another first event, or if
 * the file was loaded with {@code --as-new}.
 */
public record PathRecord(List<Entry> entries) {
  public static final PathRecord EMPTY = new PathRecord(List.of());

  private static final int MAX_ENTRIES = 64;

  /** A stream, and how its file starts. */
  public record Entry(long stream, PrefixHash opening) {}

  public PathRecord with(Entry latest) {
    Stream<Entry> others = entries.stream().filter(entry -> entry.stream() != latest.stream());
    return new PathRecord(Stream.concat(Stream.of(latest), others).limit(MAX_ENTRIES).toList());
  }

  /** The streams whose files started with these bytes, the latest first. */
  public List<Long> streamsMatching(byte[] firstBytes) {
    return entries.stream()
        .filter(entry -> entry.opening().isPrefixOf(firstBytes))
        .map(Entry::stream)
        .toList();
  }
}
