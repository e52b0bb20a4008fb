package dev.whatif.runtime.internal.control;

import dev.whatif.live.State;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Option;
import dev.whatif.profile.Option.Setting;
import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.lifecycle.Course;
import dev.whatif.runtime.internal.lifecycle.Failures;
import dev.whatif.runtime.internal.lifecycle.Session;
import dev.whatif.runtime.internal.threads.ThreadLocals;
import java.lang.instrument.Instrumentation;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stay of the agent in a JVM: its first session, another after each change of scope or targets, and the clean-up. */
public final class Supervisor {
  private static final List<Option> WOVEN_IN = List.of(Option.SCOPE, Option.EXCLUDE, Option.TARGET);

  final Follower follower;

  private final Instrumentation instrumentation;
  private final boolean attached;
  private volatile @Nullable Session session;
  private volatile @Nullable Options options;
  private volatile boolean replacing;
  private volatile boolean ended;
  private volatile String failure = "";
  private long startedAt;

  /**
   * A stay that has yet to start.
   *
   * @param attached whether the program is already running, and is to get its own classes back in the end
   */
  public Supervisor(Instrumentation instrumentation, boolean attached) {
    this.instrumentation = instrumentation;
    this.attached = attached;
    follower = new Follower(instrumentation, attached);
  }

  public synchronized void start(Options first) {
    if (ended || session != null) {
      throw new BadInputException(ended ? "The agent has given up waiting." : "whatif is already profiling this JVM.");
    }
    if (attached && first.runs() > 0) {
      throw new BadInputException("--runs times whole runs, so it cannot be used on a JVM that is already running.");
    }
    startedAt = System.nanoTime();
    options = first;
    begin(first);
  }

  private void begin(Options with) {
    try {
      Session next = new Session(with, instrumentation, follower);
      next.start();
      session = next;
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      failure = Failures.describe(e);
      finish();
      throw new IllegalStateException(failure, e);
    }
  }

  /** Changes settings, and returns when the old ones are no longer in force. */
  synchronized void change(Options next) {
    Course course = running().course();
    course.awaitStart();
    course.checkSteerable();
    Options before = options();
    options = next;
    if (WOVEN_IN.stream().allMatch(option -> next.valuesOf(option).equals(before.valuesOf(option)))) {
      course.steer(next);
      return;
    }
    replacing = true;
    try {
      end(running(), false);
      begin(withTimeLeft(next));
    } finally {
      replacing = false;
    }
  }

  private Options withTimeLeft(Options next) {
    if (next.duration().isEmpty()) {
      return next;
    }
    long millis = Math.max(1, next.duration().get().minusNanos(System.nanoTime() - startedAt).toMillis());
    return next.with(List.of(new Setting(Option.DURATION, BigDecimal.valueOf(millis, 3).toPlainString() + "s")));
  }

  /** Ends the stay, and returns when the profile is complete and nothing is left behind. */
  public synchronized void finish() {
    Session last = session;
    try {
      if (!ended && last != null) {
        end(last, attached);
        failure = failure.isEmpty() ? last.failure() : failure;
      }
    } finally {
      ended = true;
      follower.letGo();
      session = null;
    }
  }

  private static void end(Session session, boolean restoreClasses) {
    session.stop();
    session.course().awaitEnd();
    session.release(restoreClasses);
    ThreadLocals.forget(session.listener());
  }

  /** Cleans up after a session that has ended by itself. */
  void finishIfOver() {
    if (isSessionOver()) {
      synchronized (this) {
        if (isSessionOver()) {
          finish();
        }
      }
    }
  }

  private boolean isSessionOver() {
    Session now = session;
    return now != null && now.course().state().isOver();
  }

  /** Finished or disabled only once the clean-up is done. */
  public State state() {
    Session now = session;
    if (ended) {
      return failure.isEmpty() ? State.FINISHED : State.DISABLED;
    }
    State state = now == null || replacing ? State.STARTING : now.course().state();
    return state.isOver() ? State.ACTIVE : state;
  }

  String failure() {
    return failure;
  }

  @Nullable Session session() {
    return session;
  }

  boolean hasOptions() {
    return options != null;
  }

  /** The options in force, or last in force. */
  Options options() {
    Options now = options;
    if (now == null) {
      throw new BadInputException("The agent has no options yet.");
    }
    return now;
  }

  private Session running() {
    Session now = session;
    if (now == null) {
      throw new BadInputException("The agent is " + state().word() + ", so its settings cannot change.");
    }
    return now;
  }
}
