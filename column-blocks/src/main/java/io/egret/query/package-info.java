/** What a query asks of the store, as plain values that travel to region servers. Internal. */
@NullMarked
package io.egret.query;

import org.jspecify.annotations.NullMarked;
