/** Puts Egret on a real cluster. */
@NullMarked
package io.egret.cli.install;

import org.jspecify.annotations.NullMarked;
