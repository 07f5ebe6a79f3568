package io.egret.query;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** The bytes of an aggregation. */
final class AggregationCodec {
  /** Of group columns, and of aggregates. Each adds to every group that a block makes. */
  private static final int MAX_COLUMNS = 1_000;

  private AggregationCodec() {}

  static void write(ByteSink out, Aggregation aggregation) throws IOException {
    QueryCodec.checkLimit("group columns", aggregation.groups().size(), MAX_COLUMNS);
    QueryCodec.checkLimit("aggregates", aggregation.aggregates().size(), MAX_COLUMNS);
    TimeBuckets buckets = aggregation.buckets();
    out.writeBoolean(buckets != null);
    if (buckets != null) {
      out.writeString(buckets.width().toString());
      out.writeString(buckets.zone().getId());
      out.writeBoolean(buckets.closedRight());
    }
    out.writeUnsigned(aggregation.groups().size());
    for (TypedColumn group : aggregation.groups()) {
      QueryCodec.writeColumn(out, group);
    }
    out.writeUnsigned(aggregation.aggregates().size());
    for (Aggregate aggregate : aggregation.aggregates()) {
      TypedColumn column = aggregate.column();
      out.writeString(aggregate.function().name());
      out.writeBoolean(column != null);
      if (column != null) {
        QueryCodec.writeColumn(out, column);
      }
      out.writeDouble(aggregate.parameter());
    }
  }

  static Aggregation read(ByteSource in) throws IOException {
    try {
      TimeBuckets buckets =
          in.readBoolean()
              ? new TimeBuckets(
                  Width.parse(in.readString()), ZoneId.of(in.readString()), in.readBoolean())
              : null;
      List<TypedColumn> groups = new ArrayList<>();
      for (int left = in.readCount(0, MAX_COLUMNS); left > 0; left--) {
        groups.add(QueryCodec.readColumn(in));
      }
      List<Aggregate> aggregates = new ArrayList<>();
      for (int left = in.readCount(0, MAX_COLUMNS); left > 0; left--) {
        Aggregate.Kind function =
            QueryCodec.readNamed(in, Aggregate.Kind.all(), Aggregate.Kind::name);
        TypedColumn column = in.readBoolean() ? QueryCodec.readColumn(in) : null;
        aggregates.add(new Aggregate(function, column, in.readDouble()));
      }
      return new Aggregation(buckets, groups, aggregates);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IOException("A query's aggregation is not valid: " + e.getMessage(), e);
    }
  }
}
