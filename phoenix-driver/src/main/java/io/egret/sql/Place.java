package io.egret.sql;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.commons.text.WordUtils;

/** A stretch of a statement's text. */
public record Place(Token first, Token last) {
  private static final int EXCERPT_LENGTH = 60;

  static Place of(ParserRuleContext rule) {
    return new Place(rule.getStart(), rule.getStop());
  }

  /** The text as it was typed. */
  public String text() {
    return first.getInputStream().getText(Interval.of(first.getStartIndex(), last.getStopIndex()));
  }

  /** The start of the text, on one line. */
  public String excerpt() {
    return WordUtils.abbreviate(
        text().replaceAll("\\s+", " "), EXCERPT_LENGTH, EXCERPT_LENGTH, "...");
  }

  @Override
  public String toString() {
    return "line " + first.getLine() + ", column " + (first.getCharPositionInLine() + 1);
  }
}
