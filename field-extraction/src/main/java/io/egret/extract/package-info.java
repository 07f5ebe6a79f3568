/** Finds fields in text: the steps of a pipeline, which work on UTF-8. Internal. */
@NullMarked
package io.egret.extract;

import org.jspecify.annotations.NullMarked;
