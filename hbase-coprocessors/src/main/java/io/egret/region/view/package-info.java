/** Shows blocks as one row per event to clients that know nothing of Egret. */
@NullMarked
package io.egret.region.view;

import org.jspecify.annotations.NullMarked;
