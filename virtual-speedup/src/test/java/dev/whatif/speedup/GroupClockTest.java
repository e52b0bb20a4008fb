package dev.whatif.speedup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Two processes on a fake machine, whose clocks share one buffer. */
class GroupClockTest {
  private static final int PROBE = 1;
  private static final long MILLI = 1_000_000;

  private long now = 1;
  private long spun;

  private final Machine machine = new Machine() {
    @Override
    public long nanoTime() {
      return now;
    }

    @Override
    public long cpuTime() {
      return NO_CPU_CLOCK;
    }

    @Override
    public void spin(long nanos) {
      now += nanos;
      spun += nanos;
    }

    @Override
    public void rest(long nanos, boolean mayPark) {
      now += nanos;
    }
  };

  private final UnsafeBuffer buffer = new UnsafeBuffer(ByteBuffer.allocateDirect(GroupClock.LENGTH));
  private final Member back = new Member(0).join();
  private final Member front = new Member(1).join();

  private final class Member {
    final SharedClock shared = new SharedClock(machine);
    final ThreadClock thread = new ThreadClock(shared, null);
    final GroupClock group;

    Member(int seat) {
      group = new GroupClock(buffer, seat, machine);
    }

    Member join() {
      shared.join(group);
      thread.settle();
      return this;
    }

    void enterTarget(double speedup) {
      shared.set(new Trial(PROBE), speedup, 0);
      thread.visits().enter(PROBE);
    }

    long pause() {
      long before = spun;
      thread.settle();
      return spun - before;
    }
  }

  @Test
  void anotherProcessPausesForWhatTheTargetSaves() {
    assertThat(back.group.tryLead()).isTrue();
    back.enterTarget(0.5);
    now += 10 * MILLI;
    assertThat(front.thread.mayOwe()).as("while the visit lasts").isTrue();
    back.thread.visits().exit(now);
    assertThat(front.pause()).isEqualTo(5 * MILLI);
    assertThat(back.pause()).isZero();
  }

  @Test
  void onlyTheLeaderSetsTheClockAndOnlyItHasATarget() {
    assertThat(back.group.tryLead()).isTrue();
    assertThat(front.group.tryLead()).isFalse();
    back.shared.set(new Trial(PROBE), 0.5, 0);
    front.enterTarget(0.75);
    front.shared.idle();
    assertThat(front.thread.inTarget()).as("its probe of the same id is other code").isFalse();
    assertThat(front.shared.pace().speedup).isEqualTo(0.5);
    back.shared.idle();
    assertThat(front.group.tryLead()).isTrue();
  }

  @Test
  void aLeaderThatHangsInItsTargetIsDeposedAndEarnsNothingWhenItWakes() {
    back.group.tryLead();
    back.enterTarget(0.75);
    now += 500 * MILLI;
    front.group.depose(0);
    long delay = front.shared.delayAt(now);
    now += 60_000 * MILLI;
    assertThat(front.pause()).isZero();

    front.group.tryLead();
    front.shared.set(new Trial(PROBE), 0.25, 0);
    back.thread.visits().exit(now);
    back.shared.set(new Trial(PROBE), 0.75, 0);
    assertThat(front.shared.delayAt(now)).isEqualTo(delay);
    assertThat(front.shared.pace().speedup).isEqualTo(0.25);
    assertThat(front.group.leads()).isTrue();
  }

  @Test
  void theNextHolderOfAKilledLeadersSeatFreesTheLead() {
    back.group.tryLead();
    back.enterTarget(0.5);
    new Member(0).join();
    assertThat(front.group.leader()).isEqualTo(GroupClock.NOBODY);
    assertThat(front.shared.pace().isRising()).isFalse();
  }

  @Test
  void joiningAndLeavingPauseNobody() {
    Member late = new Member(2);
    late.enterTarget(0.5);
    now += 1000 * MILLI;
    late.thread.visits().exit(now);
    late.shared.idle();
    Signal start = late.thread.signal(7);
    late.join();
    new ThreadClock(late.shared, start).settle();
    front.pause();
    late.shared.leave();
    late.pause();
    assertThat(spun).isZero();
  }

  @Test
  void theLoadAndTheWaitsForACoreAreTheGroups() {
    back.shared.setLoad(Load.CROWDED);
    back.shared.waitedForCore(3);
    front.shared.waitedForCore(4);
    assertThat(front.shared.load()).isEqualTo(Load.CROWDED);
    assertThat(back.shared.coreWaitNanos()).isEqualTo(7);
  }

  @Test
  void aSignalCrossesOnlyWholeAndFromAMemberThatIsAwake() {
    UnsafeBuffer slots = new UnsafeBuffer(ByteBuffer.allocateDirect(GroupSignals.LENGTH));
    GroupSignals writer = new GroupSignals(slots, 5);
    GroupSignals reader = new GroupSignals(slots, 6);
    Signal signal = new Signal(-42, 100, 20, 30, Signal.NO_REPLY, 4);
    writer.post(signal);
    assertThat(reader.latest(-42)).isNull();
    writer.hear(-1);
    reader.hear(-1);
    assertThat(writer.latest(-42)).isNull();
    assertThat(reader.sender(-42)).isEqualTo(5);
    assertThat(reader.since(-42, 100)).isEqualTo(signal);
    assertThat(reader.since(-42, 101)).isNull();
    // As a writer leaves it that is killed after one field.
    slots.putLong(64 * Signals.slot(-42) + Long.BYTES, 200);
    assertThat(reader.latest(-42)).isNull();
  }
}
