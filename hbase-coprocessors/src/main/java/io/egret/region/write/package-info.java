/** The write guard and the packer: the only code that changes a region's stored rows. */
@NullMarked
package io.egret.region.write;

import org.jspecify.annotations.NullMarked;
