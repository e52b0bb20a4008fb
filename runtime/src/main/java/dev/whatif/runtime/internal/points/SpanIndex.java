package dev.whatif.runtime.internal.points;

import java.util.Iterator;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the span that an END belongs to by an argument that its BEGIN had too, such as the request or its id. Arguments can
 * also be equal by chance, so each of END's earns trust by how often it names exactly one span. Threads race on the counts and
 * on a key that they share, which only loses a step.
 */
final class SpanIndex {
  /** The answer for an END that has no BEGIN. */
  static final SpanStart NOT_BEGUN = new SpanStart(0);

  private static final int MAX_TRUST = 16;
  private static final int PROVEN = 8;
  /** Chance gives a hit at most every other time, so that must lose trust. */
  private static final int MISS = 2;
  private static final int MAX_DEPTH = 4;
  private static final int FIRST_SWEEP = 1 << 10;
  private static final int MAX_SIZE = 1 << 16;
  /** After this many ENDs in a row that nothing named, the index is not worth its cost. */
  private static final int PATIENCE = 1 << 16;
  /** Stands for a key that many open spans have had at once, such as the server itself. */
  private static final Holders SHARED = new Holders(NOT_BEGUN, null, MAX_DEPTH, false);

  /** The spans that have a key, newest first. Those left over by an END may be abandoned, as on a connection that is reused. */
  private static final class Holders {
    final SpanStart span;
    final @Nullable Holders earlier;
    final int depth;
    final boolean leftOver;

    Holders(SpanStart span, @Nullable Holders earlier, int depth, boolean leftOver) {
      this.span = span;
      this.earlier = earlier;
      this.depth = depth;
      this.leftOver = leftOver;
    }
  }

  private final ConcurrentHashMap<Long, Holders> byKey = new ConcurrentHashMap<>();
  /** By the place of END's argument. */
  private final int[] trust = new int[Arguments.MAX];
  private volatile int sweepAt = FIRST_SWEEP;
  private int unnamedEnds;

  void add(@Nullable Arguments arguments, SpanStart span) {
    if (arguments == null || unnamedEnds >= PATIENCE) {
      return;
    }
    for (int i = 0; i < arguments.count; i++) {
      Long key = arguments.keys[i];
      Holders earlier = byKey.get(key);
      if (earlier == null || earlier.leftOver || earlier.span.hasEnded()) {
        byKey.put(key, new Holders(span, null, 1, false));
      } else if (earlier != SHARED && earlier.span != span) {
        byKey.put(key, earlier.depth == MAX_DEPTH ? SHARED : new Holders(span, earlier, earlier.depth + 1, false));
      }
    }
    if (byKey.size() >= sweepAt) {
      sweep();
    }
  }

  private void sweep() {
    boolean full = sweepAt >= MAX_SIZE;
    sweepAt = Integer.MAX_VALUE;
    try {
      for (Iterator<Holders> all = byKey.values().iterator(); all.hasNext();) {
        Holders holders = all.next();
        if (holders == SHARED || holders.span.hasEnded() || (full && holders.span.old)) {
          all.remove();
        }
      }
    } finally {
      sweepAt = Math.max(FIRST_SWEEP, 2 * byKey.size());
    }
  }

  /**
   * The span that END's arguments name, {@link #NOT_BEGUN}, or null if they do not tell.
   *
   * @param newest the span that began last, which an argument may name only because no other is open
   */
  @Nullable SpanStart find(@Nullable Arguments arguments, @Nullable SpanStart newest) {
    if (unnamedEnds >= PATIENCE) {
      return null;
    }
    SpanStart found = arguments == null ? null : lookUp(arguments, newest);
    if (found == null || unnamedEnds > 0) {
      unnamedEnds = found == null ? unnamedEnds + 1 : 0;
    }
    return found;
  }

  private @Nullable SpanStart lookUp(Arguments arguments, @Nullable SpanStart newest) {
    SpanStart found = null;
    int mostTrust = -1;
    boolean anyProven = false;
    for (int i = 0; i < arguments.count; i++) {
      Long key = arguments.keys[i];
      Holders holders = byKey.get(key);
      boolean proven = trust[i] >= PROVEN;
      anyProven |= proven;
      int now = adjustTrust(i, holders == null || holders.depth > 1 ? -MISS : holders.span == newest ? 0 : 1);
      if (holders == null) {
        continue;
      }
      // An ended span was taken by an END that was paired less surely.
      if (holders != SHARED && now > mostTrust && (proven || (holders.depth == 1 && !holders.span.hasEnded()))) {
        found = holders.span;
        mostTrust = now;
      }
      release(key, holders, proven);
    }
    return found == null && anyProven ? NOT_BEGUN : found;
  }

  private void release(Long key, Holders holders, boolean proven) {
    Holders rest = holders.earlier;
    if (rest != null) {
      byKey.replace(key, holders, proven ? new Holders(rest.span, rest.earlier, rest.depth, true) : SHARED);
    } else if (holders != SHARED || proven) {
      byKey.remove(key, holders);
    }
  }

  private int adjustTrust(int place, int change) {
    int now = Math.max(-MAX_TRUST, Math.min(MAX_TRUST, trust[place] + change));
    if (now != trust[place]) {
      trust[place] = now;
    }
    return now;
  }
}
