/**
 * What clients and region servers agree on: how a layout's table stores blocks, and the requests
 * that travel to it. Internal.
 */
@NullMarked
package io.egret.table;

import org.jspecify.annotations.NullMarked;
