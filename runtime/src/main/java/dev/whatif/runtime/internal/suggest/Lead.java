package dev.whatif.runtime.internal.suggest;

import dev.whatif.runtime.internal.experiment.Ticker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long one suggestion has stayed among the best, which tells a program under load from one that is starting or idle. */
final class Lead {
  private static final long CONVINCING_NANOS = 10 * Ticker.SECOND;
  /** Housekeeping is all that a service does while it waits for traffic. */
  private static final long DOUBTFUL_NANOS = 30 * Ticker.SECOND;

  private @Nullable String leader;
  private boolean convincing;
  private long nanos;

  /** Counts a round that lasted this long, with its convincing and its doubtful suggestions, each best first. */
  void add(List<String> convincingOnes, List<String> doubtfulOnes, long roundNanos) {
    // A leader that falls into doubt now and then keeps its lead.
    boolean holds =
        leader != null && (convincingOnes.contains(leader) || (convincingOnes.isEmpty() && doubtfulOnes.contains(leader)));
    if (!holds) {
      leader = (convincingOnes.isEmpty() ? doubtfulOnes : convincingOnes).stream().findFirst().orElse(null);
      nanos = 0;
    }
    convincing = !convincingOnes.isEmpty();
    nanos += leader == null ? 0 : roundNanos;
  }

  boolean isSettled() {
    return nanos >= (convincing ? CONVINCING_NANOS : DOUBTFUL_NANOS);
  }

  long seconds() {
    return nanos / Ticker.SECOND;
  }
}
