/** Named rules for reading one kind of log. Internal. */
@NullMarked
package io.egret.datatype;

import org.jspecify.annotations.NullMarked;
