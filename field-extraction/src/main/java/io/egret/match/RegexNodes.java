package io.egret.match;

import com.google.re2j.Pattern;
import io.egret.match.RegexToken.Anchor;
import io.egret.match.RegexToken.Atom;
import io.egret.match.RegexToken.Mark;
import io.egret.match.RegexToken.Repeat;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a valid expression into nodes for {@link Backtracking}. Each part becomes a function from
 * what follows it to its own first node.
 */
final class RegexNodes {
  private static final Repeat ONCE = new Repeat(1, 1, false);

  private final Deque<RegexToken> tokens;
  private final Map<Atom, AsciiSet> members = new HashMap<>();
  private int captures;
  private boolean supported = true;

  private RegexNodes(List<RegexToken> tokens) {
    this.tokens = new ArrayDeque<>(tokens);
  }

  /**
   * Null for an expression with anchors of lines, or one that repeats a group without bound: that
   * would recurse as deep as the text is long.
   */
  static @Nullable RegexNode of(List<RegexToken> tokens) {
    RegexNodes nodes = new RegexNodes(tokens);
    UnaryOperator<RegexNode> whole = nodes.alternatives();
    return nodes.supported ? whole.apply(RegexNode.MATCH) : null;
  }

  private UnaryOperator<RegexNode> alternatives() {
    UnaryOperator<RegexNode> first = sequence();
    if (tokens.poll() != Mark.BAR) {
      return first;
    }
    UnaryOperator<RegexNode> others = alternatives();
    return next -> RegexNode.either(first.apply(next), others.apply(next));
  }

  private UnaryOperator<RegexNode> sequence() {
    Deque<UnaryOperator<RegexNode>> lastFirst = new ArrayDeque<>();
    while (!tokens.isEmpty() && tokens.peek() != Mark.BAR && tokens.peek() != Mark.CLOSE) {
      lastFirst.push(item(tokens.pop()));
    }
    return next -> {
      RegexNode node = next;
      for (UnaryOperator<RegexNode> item : lastFirst) {
        node = item.apply(node);
      }
      return node;
    };
  }

  private UnaryOperator<RegexNode> item(RegexToken token) {
    if (token instanceof Atom atom) {
      AsciiSet characters = members.computeIfAbsent(atom, RegexNodes::membersOf);
      Repeat repeat = takeRepeat();
      return next -> RegexNode.run(characters, repeat, next);
    }
    if (token instanceof Anchor anchor) {
      supported &= !anchor.flags().contains("m");
      return next -> RegexNode.anchor(anchor.text().charAt(anchor.text().length() - 1), next);
    }
    if (token instanceof Repeat) {
      // That of an anchor, or of another repeat.
      supported = false;
      return UnaryOperator.identity();
    }
    UnaryOperator<RegexNode> group = token == Mark.OPEN ? alternatives() : capture(++captures);
    return repeated(group, takeRepeat());
  }

  private UnaryOperator<RegexNode> capture(int number) {
    UnaryOperator<RegexNode> inside = alternatives();
    return next -> RegexNode.bound(2 * number, inside.apply(RegexNode.bound(2 * number + 1, next)));
  }

  /** Writes {@code x{1,3}} out as {@code x(x(x)?)?}. */
  private UnaryOperator<RegexNode> repeated(UnaryOperator<RegexNode> group, Repeat repeat) {
    supported &= repeat.most() != Repeat.UNBOUNDED;
    return next -> {
      RegexNode node = next;
      for (int turn = repeat.most(); turn > 0; turn--) {
        node = group.apply(node);
        if (turn > repeat.least()) {
          node = repeat.lazy() ? RegexNode.either(next, node) : RegexNode.either(node, next);
        }
      }
      return node;
    };
  }

  private Repeat takeRepeat() {
    return tokens.peek() instanceof Repeat ? (Repeat) tokens.pop() : ONCE;
  }

  /** Asks RE2/J, so that the two cannot differ on what a class holds. */
  private static AsciiSet membersOf(Atom atom) {
    Pattern pattern = Pattern.compile("(?" + atom.flags() + ":" + atom.text() + ")");
    return new AsciiSet(character -> pattern.matches(Character.toString(character)));
  }
}
