/**
 * Typing by use, and the functions and operators that Phoenix lacks or that mean something else in
 * Egret. All others are Phoenix's.
 */
@NullMarked
package io.egret.function;

import org.jspecify.annotations.NullMarked;
