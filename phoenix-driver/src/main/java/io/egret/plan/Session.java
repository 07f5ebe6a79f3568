package io.egret.plan;

import java.util.concurrent.atomic.AtomicReference;
import java.util.List;

import io.egret.phoenix.Engine;
import io.egret.store.Store;
import java.sql.Connection;
import java.time.ZoneId;

/**
 * What a connection's statements run on.
 *
 * @param zone the zone of zone-less text and of buckets that name none
 * @param pushdown whether the store filters, orders and aggregates, or only reads
 * @param lastWarnings those of the latest statement
 */
public record Session(
    Connection phoenix, Engine engine, Store store, ZoneId zone, boolean pushdown, AtomicReference<List<String>> lastWarnings) {}
