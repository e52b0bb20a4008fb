package dev.whatif.speedup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of the virtual clock, one at a time. All threads share one fake clock and take turns. */
class ThreadClockTest {
  private static final int PROBE = 1;
  private static final long MILLI = 1_000_000;

  private static final class FakeMachine implements Machine {
    long now;
    long spun;
    long rested;
    long lateness;
    long readingNanos;
    long offCore = -1;
    long preemptedInNextReading;

    @Override
    public long nanoTime() {
      now += readingNanos;
      return now;
    }

    @Override
    public long cpuTime() {
      long used = offCore < 0 ? NO_CPU_CLOCK : now - offCore;
      now += preemptedInNextReading;
      offCore += preemptedInNextReading;
      preemptedInNextReading = 0;
      return used;
    }

    @Override
    public void spin(long nanos) {
      now += nanos;
      spun += nanos;
    }

    @Override
    public void rest(long nanos, boolean mayPark) {
      now += nanos + lateness;
      rested += nanos;
    }
  }

  private final FakeMachine machine = new FakeMachine();
  private final SharedClock shared = new SharedClock(machine);
  private final Trial trial = new Trial(PROBE);
  private final ThreadClock worker = new ThreadClock(shared, null);
  private final ThreadClock other = new ThreadClock(shared, null);

  private void visit(long nanos) {
    Visits visits = worker.visits();
    if (!visits.tryEnter(PROBE)) {
      visits.enter(PROBE);
      visits.entered();
    }
    machine.now += nanos;
    if (!visits.tryExit()) {
      visits.exit(machine.now);
    }
  }

  @Test
  void othersPauseForWhatTheTargetSaves() {
    shared.set(trial, 0.5, 0);
    visit(4 * MILLI);
    worker.settle();
    assertThat(machine.spun).isZero();
    other.settle();
    assertThat(machine.spun).isEqualTo(2 * MILLI);
  }

  @Test
  void aTurnThatRanOutBeforeTheTargetIsNotLostInIt() {
    machine.offCore = 0;
    Visits visits = new ThreadClock(shared, null).visits();
    shared.set(trial, 0.5, 0);
    machine.now += 3 * MILLI;
    machine.preemptedInNextReading = 6 * MILLI;
    visits.enter(PROBE);
    machine.now += MILLI;
    visits.exit(machine.now);
    assertThat(shared.delayAt(machine.now)).isEqualTo(MILLI / 2);
  }

  @Test
  void aBurstOfHooksThatReadTheClockPaysInAdvance() {
    machine.readingNanos = 25;
    SharedClock costly = new SharedClock(machine);
    ThreadClock thread = new ThreadClock(costly, null);
    costly.set(new Trial(Trial.PLACEBO), 0.25, 0);
    long before = thread.read();
    for (int i = 0; i < 100; i++) {
      assertThat(thread.trySettle()).isTrue();
    }
    assertThat(thread.read() - before).isEqualTo(machine.readingNanos);
  }

  @Test
  void aRestThatEndsLateCostsNoVirtualTime() {
    shared.set(trial, 0.5, 0);
    other.beginWait();
    visit(4 * MILLI);
    other.endedOutside(Long.MAX_VALUE);
    long before = other.read();
    machine.lateness = 3 * MILLI;
    other.rest(null);
    assertThat(machine.rested).isEqualTo(2 * MILLI);
    assertThat(other.read()).isEqualTo(before);
  }

  @Test
  void aVisitIsSeenWhileItLasts() {
    shared.set(trial, 0.25, 0);
    worker.visits().enter(PROBE);
    machine.now += 4 * MILLI;
    assertThat(shared.delayAt(machine.now)).isEqualTo(MILLI);
  }

  @Test
  void aWokenThreadTakesOverItsWakersClock() {
    shared.set(trial, 0.5, 0);
    other.beginWait();
    visit(4 * MILLI);
    assertThat(other.wokenBy(worker.signal(0))).isZero();
    other.settle();
    assertThat(machine.spun).isZero();
    assertThat(other.read()).isEqualTo(2 * MILLI);
  }

  @Test
  void aThreadWithNoCpuClockOwesNothingForTheTimeThatItWasBlocked() {
    shared.set(trial, 0.5, 0);
    visit(4 * MILLI);
    other.wasBlocked(4 * MILLI);
    other.enteredMonitor(false);
    other.settle();
    assertThat(machine.spun).isZero();
    visit(4 * MILLI);
    other.enteredMonitor(false);
    other.settle();
    assertThat(machine.spun).isEqualTo(2 * MILLI);
  }

  @Test
  void aSleeperPaysOffTheCore() {
    shared.set(trial, 0.5, 0);
    other.beginWait();
    visit(4 * MILLI);
    other.endedOutside(4 * MILLI);
    other.rest(null);
    assertThat(machine.rested).isEqualTo(2 * MILLI);
    assertThat(machine.spun).isZero();
  }

  @Test
  void aReplyThatAnotherThreadPassesOnIsTheWaitersOwnTime() {
    shared.set(trial, 0.5, 0);
    other.beginWait();
    worker.visits().enter(PROBE);
    worker.beginWait();
    machine.now += 4 * MILLI;
    other.endedOutside(4 * MILLI);
    other.defer(true);
    assertThat(worker.wokenBy(other.signal(0))).isEqualTo(4 * MILLI);
    assertThat(worker.read()).isEqualTo(2 * MILLI);
  }

  @Test
  void anIdleWorkerOwesForARequestOnlyWhatTheIoThreadDid() {
    ThreadClock busy = new ThreadClock(shared, null);
    shared.set(trial, 0.5, 0);
    worker.beginWait();
    busy.visits().enter(PROBE);
    machine.now += 40 * MILLI;
    busy.visits().exit(machine.now);
    other.beginWait();
    busy.visits().enter(PROBE);
    machine.now += 2 * MILLI;
    busy.visits().exit(machine.now);
    other.endedOutside(Long.MAX_VALUE);
    other.defer(true);
    worker.wokenBy(other.signal(0));
    worker.defer(true);
    worker.charge();
    assertThat(machine.rested).isEqualTo(MILLI);
  }

  @Test
  void noPauseIsLongerThanTheBound() {
    shared.set(trial, 0.5, 0);
    visit(10_000 * MILLI);
    other.settle();
    other.settle();
    assertThat(machine.spun).isEqualTo(ThreadClock.MAX_PAUSE_NANOS);
  }

  @Test
  void aCallOfManyStepsTakesAtMostFourTimesAsLongPlusTheBound() {
    // Each step is followed by a debt of ten times its length.
    shared.set(trial, 0.5, 0);
    long ran = 0;
    for (int step = 0; step < 100; step++) {
      other.settle();
      machine.now += 2 * MILLI;
      ran += 2 * MILLI;
      shared.raiseTo(shared.delayAt(machine.now) + 20 * MILLI);
    }
    assertThat(machine.now).isBetween(4 * ran, 4 * ran + ThreadClock.MAX_PAUSE_NANOS);
  }

  @Test
  void aRealSlowdownKeepsToTheSameBound() {
    shared.set(trial, 0, 1000);
    for (int step = 0; step < 100; step++) {
      visit(2 * MILLI);
    }
    assertThat(machine.now).isBetween(800 * MILLI, 800 * MILLI + ThreadClock.MAX_PAUSE_NANOS);
  }

  @Test
  void sleepersThatWakeLateDoNotDriveEachOthersDebtUp() {
    List<ThreadClock> sleepers = Stream.generate(() -> new ThreadClock(shared, null)).limit(50).toList();
    shared.set(trial, 0.5, 0);
    machine.lateness = 6 * MILLI;
    for (int round = 0; round < 20; round++) {
      for (ThreadClock sleeper : sleepers) {
        sleeper.visits().enter(PROBE);
        sleeper.beginWait();
        machine.now += MILLI / 10;
        sleeper.endedOutside(MILLI / 10);
        sleeper.rest(null);
        sleeper.visits().exit(machine.now);
      }
    }
    assertThat(shared.delayAt(machine.now)).isLessThanOrEqualTo(machine.now / 2 + 10 * MILLI);
  }

  @Test
  void aWindowOfHoursStillCountsItsDelay() {
    shared.set(trial, 0.75, 0);
    for (int minute = 1; minute <= 300; minute++) {
      machine.now += 60_000 * MILLI;
      worker.visits().enter(PROBE);
      machine.now += 4 * MILLI;
      assertThat(shared.delayAt(machine.now)).as("in minute %d", minute).isEqualTo(minute * 3 * MILLI);
      worker.visits().exit(machine.now);
    }
  }

  @Test
  void timeOffTheCoreThatNoHookExplainsIsCountedAndCanBeSlowed() {
    machine.offCore = 0;
    Visits visits = new ThreadClock(shared, null).visits();
    trial.slowWholeVisits();
    shared.set(trial, 0, 1);
    visits.enter(PROBE);
    machine.now += 8 * MILLI;
    machine.offCore += 6 * MILLI;
    visits.exit(machine.now);
    assertThat(trial.totals()).isEqualTo(new Trial.Totals(2 * MILLI, 6 * MILLI, 0, 8 * MILLI, 1, 0, 0));
    assertThat(machine.spun).isEqualTo(2 * MILLI);
    assertThat(machine.rested).isEqualTo(6 * MILLI);
  }

  @Test
  void onlyAThreadThatNeverBlocksAtAHookPassesForAnUnseenIoLoop() {
    machine.offCore = 0;
    ThreadClock loop = new ThreadClock(shared, null);
    shared.set(trial, 0, 0);
    machine.now += 50 * MILLI;
    machine.offCore += 49 * MILLI;
    assertThat(loop.signal(0).fromUnseenWait()).isTrue();
    loop.beginWait();
    machine.now += MILLI;
    loop.woken();
    assertThat(loop.signal(0).fromUnseenWait()).isFalse();
  }

  @Test
  void aVisitThatWakesAnotherThreadAndDoesNotWaitIsAHandOff() {
    shared.set(trial, 0, 0);
    visit(MILLI);
    worker.visits().enter(PROBE);
    worker.signal(0);
    machine.now += MILLI;
    worker.visits().exit(machine.now);
    assertThat(trial.totals().handOffs()).isEqualTo(1);
  }

  @Test
  void debtsDieWhenExperimentsStop() {
    shared.set(trial, 0.5, 0);
    visit(4 * MILLI);
    shared.idle();
    other.settle();
    assertThat(machine.spun).isZero();
  }

  @Test
  void visitsTooShortToTimeAreCounted() {
    shared.set(trial, 0.5, 0);
    for (int i = 0; i < 4_000_000; i++) {
      visit(50);
      machine.now += 50;
    }
    assertThat(shared.delayAt(machine.now)).isCloseTo(100 * MILLI, within(6 * MILLI));
  }

  @Test
  void aSpeedupUndoesASlowdownOfTheSameSize() {
    shared.set(trial, 0.5, 1);
    visit(4 * MILLI);
    assertThat(machine.now).isEqualTo(8 * MILLI);
    assertThat(worker.read()).isEqualTo(4 * MILLI);
  }
}
