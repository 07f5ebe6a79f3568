/** What a field's text means as a number, and which type a field has. Internal. */
@NullMarked
package io.egret.value;

import org.jspecify.annotations.NullMarked;
