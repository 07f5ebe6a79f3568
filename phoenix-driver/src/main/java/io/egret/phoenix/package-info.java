/**
 * The only use of Phoenix's internals: its expression compiler, aggregators, sort and merge join,
 * each over Egret's rows.
 */
@NullMarked
package io.egret.phoenix;

import org.jspecify.annotations.NullMarked;
