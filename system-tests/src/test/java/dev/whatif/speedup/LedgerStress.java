package dev.whatif.speedup;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** jcstress tests of all that the threads' ledgers share. Any outcome that is not listed fails. */
public final class LedgerStress {
  private static final Machine STILL = new Machine() {
    @Override
    public long nanoTime() {
      return 0;
    }

    @Override
    public long cpuTime() {
      return NO_CPU_CLOCK;
    }

    @Override
    public void spin(long nanos) {}

    @Override
    public void rest(long nanos, boolean mayPark) {}
  };

  private LedgerStress() {}

  private static Pace pace() {
    return new Pace(null, 0.5, 0, 0, 0, 0);
  }

  /** How many threads are in the target. Empties it. */
  private static long drain(Pace pace) {
    long threads = 0;
    for (; pace.isRising() && threads < 9; threads++) {
      pace.leave();
    }
    return threads;
  }

  @JCStressTest
  @State
  @Outcome(id = "20, 2", expect = ACCEPTABLE, desc = "Both are counted, and the higher line is shown.")
  public static class TwoJoin {
    private final Pace pace = pace();

    @Actor
    public void low() {
      pace.join(0, -10);
    }

    @Actor
    public void high() {
      pace.join(0, 20);
    }

    @Arbiter
    public void after(JJ_Result result) {
      result.r1 = pace.lineAt(0);
      result.r2 = drain(pace);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = {"-10, 1", "20, 1"}, expect = ACCEPTABLE, desc = "The newcomer is counted, on its own line or a higher one.")
  public static class OneJoinsAsTheLastLeaves {
    private final Pace pace = pace();

    public OneJoinsAsTheLastLeaves() {
      pace.join(0, 20);
    }

    @Actor
    public void leave() {
      pace.leave();
    }

    @Actor
    public void join() {
      pace.join(0, -10);
    }

    @Arbiter
    public void after(JJ_Result result) {
      result.r1 = pace.lineAt(0);
      result.r2 = drain(pace);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = {"10, 20", "20, 20"}, expect = ACCEPTABLE, desc = "The delay never falls, and the greater one stays.")
  public static class TwoRaise {
    private final SharedClock clock = new SharedClock(STILL);

    @Actor
    public void low(JJ_Result result) {
      clock.raiseTo(10);
      result.r1 = clock.settledDelay();
    }

    @Actor
    public void high() {
      clock.raiseTo(20);
    }

    @Arbiter
    public void after(JJ_Result result) {
      result.r2 = clock.settledDelay();
    }
  }

  @JCStressTest
  @State
  @Outcome(id = "20, 20", expect = ACCEPTABLE, desc = "A reader sees the delay on the line or settled, never in neither place.")
  public static class ReadAsALineIsSettled {
    private final SharedClock clock = new SharedClock(STILL);

    public ReadAsALineIsSettled() {
      clock.pace().join(0, 20);
    }

    @Actor
    public void settle() {
      clock.raiseTo(20);
      clock.pace().leave();
    }

    @Actor
    public void read(JJ_Result result) {
      result.r1 = clock.delayAt(0);
      result.r2 = clock.delayAt(0);
    }
  }

  @JCStressTest
  @State
  @Outcome(id = {"-1, -1", "-1, 22", "11, -1", "11, 22"}, expect = ACCEPTABLE, desc = "A whole signal, or none.")
  public static class CrossedSignals {
    private final Signals signals = new Signals();

    @Actor
    public void first(JJ_Result result) {
      result.r2 = exchange(1, 2);
    }

    @Actor
    public void second(JJ_Result result) {
      result.r1 = exchange(2, 1);
    }

    private long exchange(int own, int other) {
      signals.post(new Signal(own, 10L * own, own, 0, Signal.NO_REPLY, 0));
      Signal found = signals.latest(other);
      return found == null ? -1 : found.at() + found.delay();
    }
  }
}
