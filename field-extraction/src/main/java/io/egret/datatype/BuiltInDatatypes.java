package io.egret.datatype;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import io.egret.event.Reserved;
import io.egret.extract.Step;
import io.egret.extract.StepKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The datatypes in {@code schemas/datatypes}. */
public final class BuiltInDatatypes {
  private static final String FOLDER = "/io/egret/schemas/datatypes/";
  private static final List<BuiltIn> ALL =
      lines("index").stream().map(BuiltInDatatypes::read).toList();

  private record BuiltIn(Datatype datatype, @Nullable Pattern looksLike) {
    boolean fitsMost(List<String> lines) {
      Pattern pattern = looksLike;
      return pattern != null
          && 2 * lines.stream().filter(line -> pattern.matcher(line).lookingAt()).count()
              > lines.size();
    }
  }

  private BuiltInDatatypes() {}

  public static List<Datatype> all() {
    return ALL.stream().map(BuiltIn::datatype).toList();
  }

  /** The datatype of that name, else that of its last part. */
  public static Optional<Datatype> resolve(String name) {
    return Datatype.resolve(
        name, all().stream().collect(Collectors.toMap(Datatype::name, datatype -> datatype)));
  }

  /** The name of the datatype for text whose events start with these lines. */
  public static String nameForText(List<String> firstLines) {
    return ALL.stream()
        .filter(builtIn -> builtIn.fitsMost(firstLines))
        .map(builtIn -> builtIn.datatype().name())
        .findFirst()
        .orElse(Kind.TEXT.toString());
  }

  // Not a Properties file, in which every backslash of a regular expression would be doubled.
  private static BuiltIn read(String name) {
    Map<String, String> options = new HashMap<>();
    for (String line : lines(name + ".datatype")) {
      int equals = line.indexOf('=');
      options.put(line.substring(0, equals).strip(), line.substring(equals + 1).strip());
    }
    String looksLike = options.remove("looks_like");
    List<Step> steps =
        Stream.ofNullable(options.remove("step"))
            .map(step -> new Step(StepKind.named(step), Reserved.MESSAGE, List.of()))
            .toList();
    return new BuiltIn(
        new Datatype(name, options, steps), looksLike == null ? null : Rule.regex(looksLike));
  }

  private static List<String> lines(String file) {
    try (InputStream in = BuiltInDatatypes.class.getResourceAsStream(FOLDER + file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
