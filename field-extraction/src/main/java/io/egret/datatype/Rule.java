package io.egret.datatype;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One option of a {@link Datatype}, and how its text is read. */
public final class Rule<T> {
  public static final Rule<Kind> KIND = new Rule<>("kind", Kind::parse);
  public static final Rule<TimeFormat> TIME_FORMAT = new Rule<>("time_format", TimeFormats::parse);
  public static final Rule<String> TIME_FIELD = new Rule<>("time_field", String::strip);
  public static final Rule<ZoneId> ZONE = new Rule<>("zone", Rule::zone);
  public static final Rule<Pattern> FIRST_LINE = new Rule<>("first_line", Rule::regex);
  public static final Rule<Character> DELIMITER = new Rule<>("delimiter", Rule::delimiter);
  public static final Rule<List<String>> COLUMNS = new Rule<>("columns", Rule::columns);
  public static final Rule<Charset> ENCODING = new Rule<>("encoding", Rule::encoding);

  public static final List<Rule<?>> ALL =
      List.of(KIND, TIME_FORMAT, TIME_FIELD, ZONE, FIRST_LINE, DELIMITER, COLUMNS, ENCODING);

  private final String name;
  private final Function<String, T> reader;

  private Rule(String name, Function<String, T> reader) {
    this.name = name;
    this.reader = reader;
  }

  static Rule<?> named(String name) {
    return ALL.stream()
        .filter(rule -> rule.name.equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Unknown option " + name + "; the options are " + ALL));
  }

  /** Compiles a user's regular expression, which then runs in linear time. */
  public static Pattern regex(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(e.getDescription() + " (the syntax is RE2's)", e);
    }
  }

  public String name() {
    return name;
  }

  /**
   * Checks a value.
   *
   * @param label what the user calls this rule, for the message
   * @throws IllegalArgumentException if the value is wrong
   */
  public void check(String value, String label) {
    if (value.isEmpty()) {
      throw new IllegalArgumentException(label + " cannot be empty");
    }
    try {
      read(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          label + " cannot be '" + value + "': " + e.getMessage(), e);
    }
  }

  T read(String value) {
    return reader.apply(value);
  }

  @Override
  public String toString() {
    return name;
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text.strip()).normalized();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("name a zone like Europe/Berlin, UTC or +08:00", e);
    }
  }

  private static Character delimiter(String text) {
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (text.length() != 1 || text.charAt(0) > '~' || "\"\r\n\0".contains(text)) {
      throw new IllegalArgumentException("give one ASCII character other than a quote, or 'tab'");
    }
    return text.charAt(0);
  }

  private static List<String> columns(String text) {
    List<String> names = Arrays.stream(text.split(",", -1)).map(String::strip).toList();
    if (names.contains("") || Set.copyOf(names).size() < names.size()) {
      throw new IllegalArgumentException("give each column a name of its own, as in time,kw");
    }
    return names;
  }

  private static Charset encoding(String text) {
    String advice = "name one like UTF-8, UTF-16, windows-1252 or GBK";
    Charset charset;
    try {
      charset = Charset.forName(text.strip());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(advice, e);
    }
    // Records are cut apart before they are decoded.
    if (!charset.name().startsWith("UTF-16")
        && !new String(new byte[] {'\n'}, charset).equals("\n")) {
      throw new IllegalArgumentException("its line ends cannot be read; " + advice);
    }
    return charset;
  }
}
