/** The {@code egret} command: a class per subcommand. */
@NullMarked
package io.egret.cli;

import org.jspecify.annotations.NullMarked;
