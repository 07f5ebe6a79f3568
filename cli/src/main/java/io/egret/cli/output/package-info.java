/** Prints rows for a terminal, a spreadsheet or a program. */
@NullMarked
package io.egret.cli.output;

import org.jspecify.annotations.NullMarked;
