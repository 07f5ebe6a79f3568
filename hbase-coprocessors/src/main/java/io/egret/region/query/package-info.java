/** Answers a {@link io.egret.table.ReadRequest}: filtered events, or partial aggregates. */
@NullMarked
package io.egret.region.query;

import org.jspecify.annotations.NullMarked;
