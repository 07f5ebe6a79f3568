/** Writers, queries and the packer on a cluster that loses servers and moves its regions. */
@NullMarked
package io.egret.benchmarks.failover;

import org.jspecify.annotations.NullMarked;
