/**
 * Egret's Java API. Start at {@link io.egret.eventsets.EventSets#connect}.
 *
 * <p>This package and {@link io.egret.event} are public; every other package may change in any
 * release. The interfaces here are for calling, not for implementing, and may gain methods.
 */
@NullMarked
package io.egret.eventsets;

import org.jspecify.annotations.NullMarked;
