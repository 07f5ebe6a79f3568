/** Deletes a set's oldest events, archives them first if asked to, and brings them back. Internal. */
@NullMarked
package io.egret.store.retention;

import org.jspecify.annotations.NullMarked;
