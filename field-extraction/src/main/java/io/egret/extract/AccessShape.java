package io.egret.extract;

import static java.util.Objects.requireNonNull;

import io.egret.text.ByteSearch;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The lines in which {@link AccessParser} finds each field as a word. */
final class AccessShape {
  private static final int CLIENT = 0;
  private static final int USER = 2;
  private static final int TIME = 3;
  private static final int METHOD = 5;
  private static final int PATH = 6;
  private static final int PROTOCOL = 7;
  private static final int STATUS = 8;
  private static final int BYTES = 9;

  private static final WordShape.Form ANY = (text, from, to) -> true;

  private static final List<WordShape.Word> WORDS =
      List.of(
          new WordShape.Word('[', ',', ANY),
          unquoted(Words::isDash),
          new WordShape.Word('[', '[', ANY),
          unquoted(AccessShape::startsTime),
          unquoted(ANY),
          new WordShape.Word('\\', '\\', AccessShape::startsRequest),
          unquoted(ANY),
          new WordShape.Word('\\', '\\', AccessShape::endsRequest),
          unquoted(AccessParser::isStatus),
          unquoted(Words::isCountOrDash));

  private static final Map<String, WordShape.Place> PLACES =
      Map.of(
          "client", new WordShape.Place(CLIENT, 0, 0),
          "user", new WordShape.Place(USER, 0, 0),
          "method", new WordShape.Place(METHOD, 1, 0),
          "path", new WordShape.Place(PATH, 0, 0),
          "protocol", new WordShape.Place(PROTOCOL, 0, 1),
          "status", new WordShape.Place(STATUS, 0, 0),
          "bytes", new WordShape.Place(BYTES, 0, 0));

  private AccessShape() {}

  /** As few words as settle these fields. Empty if one of them is no word. */
  static Optional<WordShape> of(Collection<String> fields) {
    if (!PLACES.keySet().containsAll(fields)) {
      return Optional.empty();
    }
    int last = TIME;
    for (String field : fields) {
      int word = requireNonNull(PLACES.get(field)).word();
      // Only the closing quote shows where the parts of a request end.
      last = Math.max(last, word < METHOD ? word : Math.max(word, PROTOCOL));
    }
    return Optional.of(new WordShape(WORDS.subList(0, last + 1), PLACES));
  }

  private static boolean startsTime(byte[] text, int from, int to) {
    int afterDay = Words.afterDigits(text, from + 1, to);
    return from + 1 < afterDay && afterDay < to && text[from] == '[' && text[afterDay] == '/';
  }

  private static boolean startsRequest(byte[] text, int from, int to) {
    return to > from + 1 && text[from] == '"' && AccessParser.afterVerb(text, from + 1, to) == to;
  }

  private static boolean endsRequest(byte[] text, int from, int to) {
    return AccessParser.isProtocol(text, from, to)
        && ByteSearch.indexOf(text, from, to, '"') == to - 1;
  }

  private static WordShape.Word unquoted(WordShape.Form form) {
    return new WordShape.Word('"', '\\', form);
  }
}
