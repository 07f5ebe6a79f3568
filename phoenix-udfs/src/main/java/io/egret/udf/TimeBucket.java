package io.egret.udf;

import io.egret.event.TimeRange;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.time.ZoneId;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.types.PLong;
import org.jspecify.annotations.Nullable;

/** {@code TIME_BUCKET(width, time [, zone])}: the start of the time's bucket. It runs anywhere. */
public final class TimeBucket extends Udf {
  private @Nullable TimeBuckets buckets;
  private TimeRange latest = new TimeRange(0, 0);

  public TimeBucket(List<Expression> children) {
    super("TIME_BUCKET", PLong.INSTANCE, children);
  }

  @Override
  @Nullable Long call(Arguments arguments) {
    String width = arguments.text(0);
    Long time = arguments.integer(1);
    String zone = arguments.text(2);
    if (width == null || time == null || zone == null) {
      return null;
    }
    if (buckets == null) {
      // Phoenix's catalog hands a default value back with its quotes.
      buckets =
          new TimeBuckets(Width.parse(width), ZoneId.of(StringUtils.unwrap(zone, '\'')), false);
    }
    if (!TimeRange.ALL.contains(time)) {
      throw new IllegalArgumentException(
          time + " is no time in microseconds from the years 1 to 9999");
    }
    if (!latest.contains(time)) {
      latest = buckets.timesWith(time);
    }
    return buckets.labelOf(latest);
  }
}
