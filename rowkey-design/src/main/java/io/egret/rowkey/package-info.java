/** Events' row keys in Phoenix's encodings, and ranges of them. Internal. */
@NullMarked
package io.egret.rowkey;

import org.jspecify.annotations.NullMarked;
