package dev.whatif.runtime.internal.points;

import java.util.Iterator;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the span that an END belongs to by an argument that its BEGIN had too, such as the request or its id. Arguments can
 * also be equal by chance, so each of END's earns trust by how often it names exactly one span. Thread-safe.
 */
final class SpanIndex {
  private static final int MAX_TRUST = 16;
  private static final int PROVEN = 8;
  /** Chance gives a hit at most every other time, so that must lose trust. */
  private static final int MISS = 2;
  private static final int FIRST_SWEEP = 1 << 10;
  private static final int MAX_SIZE = 1 << 16;
  /** Stands for a key that several open spans have had at once, such as the server itself. */
  private static final SpanStart SHARED = new SpanStart(0);
  /** The answer for an END that has no BEGIN. */
  static final SpanStart NOT_BEGUN = new SpanStart(0);

  private final ConcurrentHashMap<Long, SpanStart> byKey = new ConcurrentHashMap<>();
  /** By the place of END's argument. Threads race on this, which only loses a step. */
  private final int[] trust = new int[Arguments.MAX];
  private volatile int sweepAt = FIRST_SWEEP;

  void add(Arguments arguments, SpanStart span) {
    for (int i = 0; i < arguments.count; i++) {
      Long key = arguments.keys[i];
      SpanStart earlier = byKey.get(key) == SHARED ? SHARED : byKey.put(key, span);
      if (earlier != null && earlier != SHARED && earlier != span && !earlier.hasEnded()) {
        byKey.put(key, SHARED);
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
      for (Iterator<SpanStart> spans = byKey.values().iterator(); spans.hasNext();) {
        SpanStart span = spans.next();
        if (span == SHARED || span.hasEnded() || (full && span.old)) {
          spans.remove();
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
  @Nullable SpanStart find(Arguments arguments, @Nullable SpanStart newest) {
    SpanStart found = null;
    int mostTrust = -1;
    boolean provenKeyIsAbsent = false;
    for (int i = 0; i < arguments.count; i++) {
      Long key = arguments.keys[i];
      SpanStart span = byKey.get(key);
      boolean hit = span != null && span != SHARED;
      boolean proven = trust[i] >= PROVEN;
      int now = adjustTrust(i, hit ? (span == newest ? 0 : 1) : -MISS);
      provenKeyIsAbsent |= proven && span == null;
      // An ended span was taken by an END that was paired less surely.
      if (span != null && hit && now > mostTrust && (proven || !span.hasEnded())) {
        found = span;
        mostTrust = now;
      }
    }
    for (int i = 0; i < arguments.count; i++) {
      Long key = arguments.keys[i];
      SpanStart span = byKey.get(key);
      // A proven key is shared only with a span that was abandoned, as on a connection that is used again.
      if (span != null && (span != SHARED || trust[i] >= PROVEN)) {
        byKey.remove(key, span);
      }
    }
    return found == null && provenKeyIsAbsent ? NOT_BEGUN : found;
  }

  private int adjustTrust(int place, int change) {
    int now = Math.max(-MAX_TRUST, Math.min(MAX_TRUST, trust[place] + change));
    if (now != trust[place]) {
      trust[place] = now;
    }
    return now;
  }
}
