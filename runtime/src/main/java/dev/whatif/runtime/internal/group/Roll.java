package dev.whatif.runtime.internal.group;

import dev.whatif.profile.BadInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives members their labels, and the group its build. Runs are pooled by build, so a label must mean the same code in all
 * runs of one build. The group's build is a digest of the members that were there before the first experiment, and a later
 * one's label carries its own.
 */
final class Roll {
  static final String PROPERTY = "whatif.process";

  private static final int MAX_LENGTH = 64;
  /** The lowest bit of the identity. */
  private static final long CLOSED = 1;

  private final Board board;

  Roll(Board board) {
    this.board = board;
  }

  /** The name that the user gave, or else that of the main class or the jar. */
  static String nameOf(String program, @Nullable String given) {
    if (given != null) {
      if (!given.strip().matches("[\\p{L}\\p{N}_.-]{1," + MAX_LENGTH + "}")) {
        throw new BadInputException("-D" + PROPERTY + " must be up to " + MAX_LENGTH + " letters, digits, dots, hyphens and"
            + " underscores, but is " + BadInputException.quote(given) + ".");
      }
      return given.strip();
    }
    String file = program.replaceFirst("\\.(jar|war|java)$", "");
    String name = (file.equals(program) ? program.substring(program.lastIndexOf('.') + 1) : file)
        .replaceAll("[^\\p{L}\\p{N}_.-]", "-");
    return name.isEmpty() ? "java" : name.substring(0, Math.min(MAX_LENGTH, name.length()));
  }

  /** A label that none of the members has. One that is started again gets its old one. Only one JVM at a time may call it. */
  String enter(String name, String build, List<Seat> members) {
    List<Long> held = members.stream().map(seat -> seat.label.get()).toList();
    for (int nth = 1; ; nth++) {
      String label = nth == 1 ? name : name + "-" + nth;
      // Which of two namesakes comes first is chance, so their runs are pooled with no others.
      long code = Table.hash(nth == 1 ? build : build + board.foundedMillis.get());
      String late = label + "@" + Long.toHexString(code >>> 40 | 1 << 24).substring(1);
      if (!held.contains(Table.hash(label)) && !held.contains(Table.hash(late))) {
        long known = board.founders.get(label);
        return known == code || (known == 0 && found(label, code)) ? label : late;
      }
    }
  }

  private boolean found(String label, long code) {
    long before = board.identity.get();
    return (before & CLOSED) == 0 && board.identity.compareAndSet(before, before + (Table.hash(label + code) << 1))
        && board.founders.put(label, code);
  }

  /** Fixes the group's build. */
  void close() {
    long before;
    do {
      before = board.identity.get();
    } while ((before & CLOSED) == 0 && !board.identity.compareAndSet(before, before | CLOSED));
  }

  String build() {
    return Long.toHexString(board.identity.get() >>> 16);
  }
}
