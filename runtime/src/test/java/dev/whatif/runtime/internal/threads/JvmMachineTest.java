package dev.whatif.runtime.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.speedup.SharedClock;
import dev.whatif.speedup.ThreadClock;
import dev.whatif.speedup.Trial;
import dev.whatif.speedup.Visits;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class JvmMachineTest {
  private static final long WINDOWS_TICK_NANOS = 15_625_000;

  /** Such a clock stands still during most visits, which would make them look like waits for a core. */
  @Test
  void aVisitKeepsItsTimeUnderACoarseCpuClock() {
    SharedClock shared = new SharedClock(new JvmMachine(() -> System.nanoTime() / WINDOWS_TICK_NANOS * WINDOWS_TICK_NANOS));
    Visits visits = new ThreadClock(shared, null).visits();
    Trial trial = new Trial(1);
    shared.set(trial, 0.5, 0);
    for (int i = 0; i < 20; i++) {
      visits.enter(1);
      for (long end = System.nanoTime() + 500_000; System.nanoTime() < end;) {
        Thread.onSpinWait();
      }
      visits.exit(System.nanoTime());
    }
    assertThat(trial.ownNanos()).isGreaterThanOrEqualTo(20 * 500_000);
    assertThat(trial.totals().offCoreNanos()).isZero();
  }

  @Test
  void aPauseKeepsAnInterruptWithoutCallingTheProgramsOverride() throws InterruptedException {
    AtomicInteger calls = new AtomicInteger();
    AtomicBoolean kept = new AtomicBoolean();
    JvmMachine machine = new JvmMachine();
    Thread thread = new Thread() {
      @Override
      public void run() {
        machine.rest(TimeUnit.MINUTES.toNanos(1), false);
        kept.set(Thread.interrupted());
      }

      @Override
      public void interrupt() {
        calls.incrementAndGet();
        super.interrupt();
      }
    };
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    thread.interrupt();
    thread.join();
    assertThat(kept).isTrue();
    assertThat(calls).hasValue(1);
  }
}
