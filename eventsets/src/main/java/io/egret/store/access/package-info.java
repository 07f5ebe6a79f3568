/** Roles' rights on sets, as grants that HBase's AccessController enforces. Internal. */
@NullMarked
package io.egret.store.access;

import org.jspecify.annotations.NullMarked;
