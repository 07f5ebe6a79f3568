/** What is recorded about sets and datatypes, and the making and dropping of their tables. */
@NullMarked
package io.egret.store.catalog;

import org.jspecify.annotations.NullMarked;
