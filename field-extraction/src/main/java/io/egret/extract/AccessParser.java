package io.egret.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.match.WorkLimit;
import io.egret.text.ByteSearch;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The common and combined formats of web servers, also after a virtual host or a list of proxies.
 * Values keep their escapes.
 *
 * <pre>client - user [time] "method path protocol" status bytes "referrer" "agent"</pre>
 */
final class AccessParser extends LogParser {
  private static final byte[] PROTOCOL = "HTTP/".getBytes(UTF_8);

  AccessParser() {
    super(
        List.of(
            "client", "user", "method", "path", "protocol", "status", "bytes", "referrer", "agent"),
        Set.of("status", "bytes"));
  }

  @Override
  public Reader into(FieldValues values, WorkLimit limit) {
    return new Line(values);
  }

  private static final class Line implements Reader {
    private final FieldValues values;
    private final int client;
    private final int user;
    private final int method;
    private final int path;
    private final int protocol;
    private final int status;
    private final int bytes;
    private final int referrer;
    private final int agent;
    private final int severity;

    Line(FieldValues values) {
      this.values = values;
      client = values.slotOf("client");
      user = values.slotOf("user");
      method = values.slotOf("method");
      path = values.slotOf("path");
      protocol = values.slotOf("protocol");
      status = values.slotOf("status");
      bytes = values.slotOf("bytes");
      referrer = values.slotOf("referrer");
      agent = values.slotOf("agent");
      severity = values.slotOf(Severity.FIELD);
    }

    @Override
    public boolean read(byte[] text, int from, int end) {
      int to = Words.lineEnd(text, from, end);
      int time = timeAt(text, from, to);
      if (time == to) {
        int second = Words.next(text, from, to);
        boolean wasCut = Words.isDash(text, second, Words.end(text, second, to));
        if (wasCut) {
          readPeople(text, from, to);
        }
        return wasCut;
      }
      if (wants(client, user)) {
        readPeople(text, from, time - 1);
      }
      int request = ByteSearch.indexOf(text, time, to, '"') + 1;
      int requestEnd = Words.closingQuote(text, request, to, '"');
      if (wants(method, path) || wants(protocol, protocol)) {
        readRequest(text, request, requestEnd);
      }
      int rest = readResponse(text, Words.next(text, requestEnd, to), to);
      if (wants(referrer, agent)) {
        readQuoted(agent, text, readQuoted(referrer, text, rest, to), to);
      }
      return true;
    }

    /** The bracket before the day. One before an IPv6 address has no slash so soon. */
    private static int timeAt(byte[] text, int from, int to) {
      int at = ByteSearch.indexOf(text, from + 1, to, '[');
      while (at < to && !(text[at - 1] == ' ' && startsDate(text, at + 1, to))) {
        at = ByteSearch.indexOf(text, at + 1, to, '[');
      }
      return at;
    }

    private static boolean startsDate(byte[] text, int from, int to) {
      int end = Words.afterDigits(text, from, to);
      return end == to || (end > from && (text[end] == '/' || text[end] == '-'));
    }

    /** The client stands before the identity, which is nearly always a dash. */
    private void readPeople(byte[] text, int from, int to) {
      int clientAt = from;
      int identity = Words.next(text, from, to);
      int candidate = from;
      for (int word = identity, before = from; word < to; ) {
        int next = Words.next(text, word, to);
        if (next < to && Words.isDash(text, word, Words.end(text, word, to))) {
          clientAt = candidate;
          identity = word;
          break;
        }
        // The first of a list of forwarded addresses is the client's.
        candidate =
            text[Math.max(before, Words.end(text, before, to) - 1)] == ',' ? candidate : word;
        before = word;
        word = next;
      }
      int clientEnd = ByteSearch.indexOfEither(text, clientAt, to, ' ', ',');
      values.put(client, text, clientAt, clientEnd);
      values.put(user, text, Words.next(text, identity, to), to);
    }

    private void readRequest(byte[] text, int from, int to) {
      int verbEnd = from;
      while (verbEnd < to && text[verbEnd] >= 'A' && text[verbEnd] <= 'Z') {
        verbEnd++;
      }
      if (verbEnd == from || (verbEnd < to && text[verbEnd] != ' ')) {
        return;
      }
      values.put(method, text, from, verbEnd);
      int last = to;
      while (last > verbEnd && text[last - 1] != ' ') {
        last--;
      }
      boolean hasProtocol =
          to - last >= PROTOCOL.length
              && Arrays.equals(text, last, last + PROTOCOL.length, PROTOCOL, 0, PROTOCOL.length);
      values.put(path, text, verbEnd + 1, hasProtocol ? last - 1 : to);
      if (hasProtocol) {
        values.put(protocol, text, last, to);
      }
    }

    /** Returns where the rest starts. */
    private int readResponse(byte[] text, int from, int to) {
      int statusEnd = Words.end(text, from, to);
      if (statusEnd == from + 3 && Words.isCountOrDash(text, from, statusEnd)) {
        values.put(status, text, from, statusEnd);
        Severity grade =
            text[from] >= '5' ? Severity.ERROR : text[from] == '4' ? Severity.WARN : Severity.INFO;
        grade.putInto(values, severity);
      }
      int size = Math.min(statusEnd + 1, to);
      int sizeEnd = Words.end(text, size, to);
      if (Words.isCountOrDash(text, size, sizeEnd)) {
        values.put(bytes, text, size, sizeEnd);
      }
      return sizeEnd + 1;
    }

    private int readQuoted(int slot, byte[] text, int from, int to) {
      if (from >= to || text[from] != '"') {
        return to;
      }
      int end = Words.closingQuote(text, from + 1, to, '"');
      values.put(slot, text, from + 1, end);
      return end + 2;
    }

    private static boolean wants(int slot, int otherSlot) {
      return slot != FieldValues.UNWANTED || otherSlot != FieldValues.UNWANTED;
    }
  }
}
