/** Single fields of a text, as the dialect and the UDFs both compute them. Internal. */
@NullMarked
package io.egret.text;

import org.jspecify.annotations.NullMarked;
