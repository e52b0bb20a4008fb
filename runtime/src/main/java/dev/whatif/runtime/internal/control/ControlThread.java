package dev.whatif.runtime.internal.control;

import dev.whatif.live.State;
import dev.whatif.live.Status;
import dev.whatif.live.StatusFile;
import dev.whatif.live.Variable;
import dev.whatif.runtime.internal.lifecycle.Failures;
import dev.whatif.runtime.internal.lifecycle.Session;
import dev.whatif.runtime.internal.threads.AgentThread;
import dev.whatif.runtime.internal.threads.ThreadView;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps a stay in touch with the outside: answers requests, publishes the status, and notices JMX and JFR starting. */
public final class ControlThread {
  private static final long TICK_NANOS = 100_000_000;
  private static final int TICKS_PER_STATUS = 10;
  /** A JVM that ends sooner pays for none of this. */
  private static final int TICKS_BEFORE_STATUS = 5;
  /** In ticks, so that time for which this JVM was stopped is not held against the command. */
  private static final int LEASE_TICKS = 50;

  /** The JVM's one file. It stays, so that the last status can still be read. */
  private static @Nullable StatusFile file;

  private final Supervisor supervisor;
  private final Registry registry;
  private final long owner;
  private final Thread thread = new AgentThread("control", this::run);
  private final PrintStream errors = System.err;
  private @Nullable Field platformServer;
  private boolean registered;
  private boolean complained;
  private long beats;
  private int silentTicks;

  /**
   * A thread that ends when the stay does.
   *
   * @param owner the token of a command that must keep beating, or 0
   */
  public ControlThread(Supervisor supervisor, long owner) {
    this.supervisor = supervisor;
    this.owner = owner;
    registry = new Registry(supervisor);
  }

  /** A command that owns the stay finds its status as soon as this returns. */
  public void start() {
    if (owner != 0) {
      try {
        openFile();
        publish();
      } catch (IOException | ReflectiveOperationException e) {
        throw new IllegalStateException("there can be no status file in /dev/shm: " + e, e);
      }
    }
    thread.start();
  }

  /** Returns when the thread of a stay that is over has cleaned up. */
  public void awaitEnd() throws InterruptedException {
    LockSupport.unpark(thread);
    thread.join();
  }

  private void run() {
    boolean over = false;
    for (int tick = 1; !over; tick++) {
      try {
        supervisor.finishIfOver();
        over = supervisor.state().isOver();
        if (over) {
          cleanUp();
        } else {
          work(tick);
        }
      } catch (VirtualMachineError programsOwn) {
        // The program is out of memory, and may recover. Without its last status the agent would look busy for ever.
        over = false;
      } catch (Throwable e) {
        if (!complained) {
          complained = true;
          errors.println("whatif: live control failed: " + Failures.describe(e));
        }
      }
      // A program that interrupts every thread must not make this one spin.
      Thread.interrupted();
      LockSupport.parkNanos(over ? 0 : TICK_NANOS);
    }
  }

  private void work(int tick) throws Exception {
    if (tick == TICKS_BEFORE_STATUS) {
      try {
        openFile();
      } catch (IOException | UnsupportedOperationException notLinux) {
        // Profiling and the MXBean work without it.
      }
    }
    StatusFile shared = file;
    if (shared != null) {
      shared.mailbox().serve(this::answer);
      checkLease(shared.beats());
      if (tick == 1 || tick % TICKS_PER_STATUS == TICKS_BEFORE_STATUS) {
        publish();
      }
    }
    if (supervisor.state() == State.ACTIVE && !supervisor.options().surveyOnly()) {
      supervisor.follower.watchMonitors();
    }
    supervisor.follower.tracer.tick();
    if (!registered && supervisor.hasOptions() && hasPlatformServer()) {
      registered = true;
      ControlBean.register(registry);
    }
  }

  /** Whoever gets the reply finds a status that is no older. */
  private String answer(List<String> words) {
    String reply = registry.execute(words);
    try {
      publish();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return reply;
  }

  private void checkLease(long latest) {
    silentTicks = latest == beats ? silentTicks + 1 : 0;
    beats = latest;
    if (owner != 0 && silentTicks > LEASE_TICKS) {
      supervisor.finish();
    }
  }

  /** Starting the server would break a program that is about to choose its own {@code MBeanServerBuilder} or log manager. */
  private boolean hasPlatformServer() throws ReflectiveOperationException {
    if (platformServer == null) {
      platformServer = ManagementFactory.class.getDeclaredField("platformMBeanServer");
      platformServer.setAccessible(true);
    }
    return platformServer.get(null) != null;
  }

  private void cleanUp() throws Exception {
    if (registered) {
      ControlBean.unregister();
    }
    publish();
  }

  private static void openFile() throws IOException {
    if (file == null) {
      file = StatusFile.create();
    }
  }

  private void publish() throws IOException, ReflectiveOperationException {
    StatusFile shared = file;
    if (shared == null) {
      return;
    }
    for (Variable variable : Variable.values()) {
      if (variable.isCounter()) {
        shared.setCounter(variable, supervisor.follower.counter(variable));
      }
    }
    Session session = supervisor.session();
    String experiment = supervisor.follower.tracer.describeExperiment();
    ThreadView threads = session == null || supervisor.state() == State.STARTING ? ThreadView.NONE
        : ThreadView.of(session.listener());
    String profile = supervisor.hasOptions() ? supervisor.options().output().toAbsolutePath().toString() : "";
    shared.publish(new Status(System.currentTimeMillis(), owner, supervisor.state(), supervisor.failure(), profile,
        supervisor.follower.run(), experiment, threads.listed(), threads.unlisted()));
  }
}
