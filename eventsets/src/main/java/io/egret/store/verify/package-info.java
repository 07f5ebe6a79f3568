/** Checks a set's stored rows against the invariants, and mends them. Internal. */
@NullMarked
package io.egret.store.verify;

import org.jspecify.annotations.NullMarked;
