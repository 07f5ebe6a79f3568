/** The client's half of a read: which scans to send, and how to put their replies together. */
@NullMarked
package io.egret.store.read;

import org.jspecify.annotations.NullMarked;
