/** Which fields a set has, stored or extracted, and of which types. Internal. */
@NullMarked
package io.egret.store.schema;

import org.jspecify.annotations.NullMarked;
