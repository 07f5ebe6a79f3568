/** Runs each kind of statement. */
@NullMarked
package io.egret.command;

import org.jspecify.annotations.NullMarked;
