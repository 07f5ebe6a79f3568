/** Works out a file's syntax from its first records. Internal. */
@NullMarked
package io.egret.ingest.detect;

import org.jspecify.annotations.NullMarked;
