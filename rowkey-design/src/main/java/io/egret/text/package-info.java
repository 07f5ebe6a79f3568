/** Text as HBase and Phoenix see it. Internal. */
@NullMarked
package io.egret.text;

import org.jspecify.annotations.NullMarked;
