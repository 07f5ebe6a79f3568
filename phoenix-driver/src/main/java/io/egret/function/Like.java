package io.egret.function;

import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.sql.Types;
import java.util.regex.Pattern;

/** LIKE and ILIKE. In Phoenix's, a backslash escapes and {@code \E} breaks the pattern. */
final class Like {
  private static final int NO_ESCAPE = -1;

  private Like() {}

  static Term bind(Invocation call) {
    int escape =
        call.arguments().size() > 2
            ? call.constantText(2, "LIKE '100!%' ESCAPE '!'").codePointAt(0)
            : NO_ESCAPE;
    int flags =
        Pattern.DOTALL
            | (call.name().equals(Expr.Call.ILIKE)
                ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE
                : 0);
    SqlType compiled = new SqlType("pattern", Types.OTHER);
    Term pattern =
        call.use()
            .asText(call.get(1))
            .map(compiled, like -> Pattern.compile(toRegex((String) like, escape), flags));
    return call.use()
        .asText(call.get(0))
        .combine(
            pattern,
            SqlType.BOOLEAN,
            (text, regex) -> ((Pattern) regex).matcher((String) text).matches());
  }

  /** Each part between two {@code %} takes its first match for good, so nothing backtracks. */
  private static String toRegex(String like, int escape) {
    StringBuilder regex = new StringBuilder("(?>");
    boolean escaped = false;
    for (int character : like.codePoints().toArray()) {
      if (escaped || (character != escape && character != '%' && character != '_')) {
        regex.append("\\x{").append(Integer.toHexString(character)).append('}');
      } else if (character != escape) {
        regex.append(character == '%' ? ")(?>.*?" : ".");
      }
      escaped = !escaped && character == escape;
    }
    return regex.append("\\z)").toString();
  }
}
