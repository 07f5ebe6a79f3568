/** The store as Egret's own driver and loaders use it: the public API and more. Internal. */
@NullMarked
package io.egret.store;

import org.jspecify.annotations.NullMarked;
