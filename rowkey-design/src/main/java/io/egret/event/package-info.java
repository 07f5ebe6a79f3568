/** The values of Egret's public API: events, their identities, and how a set lays them out. */
@NullMarked
package io.egret.event;

import org.jspecify.annotations.NullMarked;
