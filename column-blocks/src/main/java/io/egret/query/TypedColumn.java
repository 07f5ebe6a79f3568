package io.egret.query;

import io.egret.event.FieldType;

/**
 * A field or a reserved column, read as a catalog type by {@link io.egret.value.Values#as}. Time,
 * stream and seq are BIGINT; the other reserved columns are VARCHAR.
 */
public record TypedColumn(String name, FieldType type) {}
