/** What the catalog remembers of each file, so that loading it again is safe. Internal. */
@NullMarked
package io.egret.ingest.stream;

import org.jspecify.annotations.NullMarked;
