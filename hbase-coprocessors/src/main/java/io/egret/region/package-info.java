/** What runs in a region server. Internal. */
@NullMarked
package io.egret.region;

import org.jspecify.annotations.NullMarked;
