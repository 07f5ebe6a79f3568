/** The words of a text, as {@code CONTAINS} and the index of a block see them. Internal. */
@NullMarked
package io.egret.term;

import org.jspecify.annotations.NullMarked;
