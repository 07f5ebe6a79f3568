package io.egret.region.read;

import io.egret.rowkey.RowKey;

/** A copy of a cell, which outlives the cache block that it was read from. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StoredCell(RowKey row, long timestamp, byte[] value) {}
