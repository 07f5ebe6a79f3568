package io.egret.table;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Asks each region that a scan meets for the events written since the last poll.
 *
 * @param positions by log, as the last {@link ArrivalReply} of each gave them
 */
public record ArrivalPoll(Map<Long, Long> positions) {
  public static final String ATTRIBUTE = "egret.arrivals";

  private static final int VERSION = 1;

  public static ArrivalPoll decode(byte[] bytes) throws IOException {
    return Wire.decode(
        "poll for arrivals",
        VERSION,
        bytes,
        in -> {
          Map<Long, Long> positions = new HashMap<>();
          while (in.available() > 0) {
            positions.put(in.readLong(), in.readLong());
          }
          return new ArrivalPoll(positions);
        });
  }

  public byte[] toBytes() throws IOException {
    return Wire.encode(
        VERSION,
        out -> {
          for (Map.Entry<Long, Long> position : positions.entrySet()) {
            out.writeLong(position.getKey());
            out.writeLong(position.getValue());
          }
        });
  }
}
