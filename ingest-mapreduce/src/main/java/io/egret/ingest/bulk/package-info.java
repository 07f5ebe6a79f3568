/** The MapReduce bulk load. */
@NullMarked
package io.egret.ingest.bulk;

import org.jspecify.annotations.NullMarked;
