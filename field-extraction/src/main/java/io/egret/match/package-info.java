/** Tests UTF-8 against a user's pattern, in bounded time. Internal. */
@NullMarked
package io.egret.match;

import org.jspecify.annotations.NullMarked;
