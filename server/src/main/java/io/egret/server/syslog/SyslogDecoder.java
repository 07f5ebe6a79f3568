package io.egret.server.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.extract.Severity;
import io.egret.ingest.ShippedRecord;
import io.egret.ingest.parse.MessageTime;
import io.egret.text.Utf8;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Parses a syslog message of RFC 5424 or RFC 3164. A message with neither header is kept whole. Not
 * thread-safe.
 */
final class SyslogDecoder {
  private static final Pattern PRIORITY = Pattern.compile("<(\\d{1,3})>");
  private static final Pattern MODERN =
      Pattern.compile("1 (\\S++) (\\S++) (\\S++) (\\S++) (\\S++) (?=[-\\[])");
  private static final Pattern OLD_TIME =
      Pattern.compile(
          " ?([A-Z][a-z]{2} [ \\d]?\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d++)?|\\d{4}-\\d\\d-\\d\\dT\\S++) ");
  private static final Pattern OLD_HOST = Pattern.compile("([\\w.:%-]++)(?<!:) ");
  private static final Pattern OLD_TAG =
      Pattern.compile("([^\\s:\\[]{1,64}+)(?:\\[(\\S{1,32}?)]:?|:)(?: |$)");
  private static final Pattern PARAMETER = Pattern.compile(" ([^\\s=\\]\"]++)=\"");
  private static final List<String> FACILITIES =
      List.of(
          "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock local0 local1 local2 local3 local4 local5 local6 local7"
              .split(" "));

  private final MessageTime times;

  // Of the message that is being read.
  private String text = "";
  private int at;

  /** The zone is that of times without an offset. */
  SyslogDecoder(ZoneId zone) {
    this.times =
        new MessageTime(new Datatype("syslog", Map.of(DatatypeOption.ZONE.name(), zone.getId())));
  }

  /** The sender's address stands for a host that the message lacks. */
  void read(byte[] message, String sender, long received, ShippedRecord record) {
    text = new String(message, UTF_8);
    at = 0;
    record.seenAt(received);
    record.host(sender);
    Matcher priority = take(PRIORITY);
    if (priority != null) {
      int number = Integer.parseInt(priority.group(1));
      record.severity(Severity.ofPriority(number));
      record.value("facility", number / 8 < FACILITIES.size() ? FACILITIES.get(number / 8) : "");
    }
    Matcher modern = priority == null ? null : take(MODERN);
    if (modern != null) {
      readModern(modern, received, record);
    } else {
      readOld(priority != null, received, record);
    }
    // Python's handler ends a message with a zero byte.
    record.line(StringUtils.removeEnd(Utf8.stripByteOrderMark(text.substring(at)), "\0"));
  }

  private void readModern(Matcher header, long received, ShippedRecord record) {
    putTime(header.group(1), received, record);
    putHost(header.group(2), record);
    put("program", header.group(3), record);
    put("pid", header.group(4), record);
    put("msgid", header.group(5), record);
    if (!take('-')) {
      readStructuredData(record);
    }
    boolean unused = take(' ');
  }

  private void readOld(boolean hasPriority, long received, ShippedRecord record) {
    Matcher time = take(OLD_TIME);
    if (time != null) {
      putTime(time.group(1), received, record);
      Matcher host = take(OLD_HOST);
      if (host != null) {
        putHost(host.group(1), record);
      }
    }
    Matcher tag = time != null || hasPriority ? take(OLD_TAG) : null;
    if (tag != null) {
      put("program", tag.group(1), record);
      put("pid", Objects.requireNonNullElse(tag.group(2), "-"), record);
    }
  }

  /** Such as {@code [origin ip="10.0.0.1"]}. What is malformed stays in the message. */
  private void readStructuredData(ShippedRecord record) {
    for (int start = at; take('['); start = at) {
      while (at < text.length() && text.charAt(at) != ' ' && text.charAt(at) != ']') {
        at++;
      }
      String element = StringUtils.left(text.substring(start + 1, at), 32);
      for (Matcher parameter = take(PARAMETER); parameter != null; parameter = take(PARAMETER)) {
        String name = parameter.group(1);
        record.text(record.has(name) ? element + "." + name : name, readValue());
      }
      if (!take(']')) {
        at = start;
        return;
      }
    }
  }

  private String readValue() {
    StringBuilder value = new StringBuilder();
    while (at < text.length() && !take('"')) {
      at +=
          text.charAt(at) == '\\'
                  && at + 1 < text.length()
                  && "\"\\]".indexOf(text.charAt(at + 1)) >= 0
              ? 1
              : 0;
      value.append(text.charAt(at++));
    }
    return value.toString();
  }

  private void putTime(String timestamp, long received, ShippedRecord record) {
    byte[] bytes = timestamp.getBytes(UTF_8);
    record.time(times.inText(bytes, bytes.length, received));
  }

  private static void putHost(String name, ShippedRecord record) {
    if (!name.equals("-")) {
      record.host(name);
      record.text("hostname", name);
    }
  }

  private static void put(String field, String value, ShippedRecord record) {
    if (!value.equals("-")) {
      record.value(field, value);
    }
  }

  private @Nullable Matcher take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private boolean take(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }
}
