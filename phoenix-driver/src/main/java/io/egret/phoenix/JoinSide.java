package io.egret.phoenix;

import io.egret.row.Rows;
import io.egret.row.Term;
import java.util.function.Supplier;

/**
 * One input of a join.
 *
 * @param key a VARBINARY
 * @param kept whether its rows come even without a match
 */
public record JoinSide(Supplier<Rows> rows, Term key, boolean kept) {}
