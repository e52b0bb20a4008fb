package dev.whatif.runtime.internal.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LockWatchTest {
  private static final long NANOS = 7_000_000;

  private final LockWatch watch = new LockWatch(0);
  private final Object monitor = new Object();

  @Test
  void aMonitorThatAnotherTaskHoldsCounts() {
    begin(Thread.currentThread());
    synchronized (monitor) {
      assertThat(lockNanosOf(this::enter, Thread.State.BLOCKED)).isEqualTo(NANOS);
    }
  }

  @Test
  void aLockThatAnotherTaskHoldsCounts() {
    Lock lock = new ReentrantLock();
    assertThat(lockNanosBehind(lock, lock)).isEqualTo(NANOS);
  }

  @Test
  void aWriterBehindAReaderCounts() {
    ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    assertThat(lockNanosBehind(lock.readLock(), lock.writeLock())).isEqualTo(NANOS);
  }

  @Test
  void aMonitorThatNoTaskHoldsDoesNot() {
    begin(new Thread(() -> {}));
    synchronized (monitor) {
      assertThat(lockNanosOf(this::enter, Thread.State.BLOCKED)).isZero();
    }
  }

  @Test
  void aWaitForAResultDoesNot() {
    begin(Thread.currentThread());
    CompletableFuture<String> block = new CompletableFuture<>();
    assertThat(lockNanosOf(block::join, Thread.State.WAITING)).isZero();
    block.complete("fetched");
  }

  @Test
  void aWaitForAClassDoesNot() {
    begin(Thread.currentThread());
    ClassLoader loader = new ClassLoader() {};
    synchronized (loader) {
      assertThat(lockNanosOf(() -> {
        try {
          loader.loadClass("java.lang.String");
        } catch (ClassNotFoundException e) {
          throw new AssertionError(e);
        }
      }, Thread.State.BLOCKED)).isZero();
    }
  }

  private void enter() {
    synchronized (monitor) {
      monitor.notifyAll();
    }
  }

  private long lockNanosBehind(Lock held, Lock wanted) {
    begin(Thread.currentThread());
    held.lock();
    try {
      return lockNanosOf(wanted::lock, Thread.State.WAITING);
    } finally {
      held.unlock();
    }
  }

  /** What one look charges to a task that has got stuck in this state. */
  private long lockNanosOf(Runnable work, Thread.State stuck) {
    Thread thread = new Thread(work);
    Task task = begin(thread);
    thread.start();
    while (thread.getState() != stuck) {
      Thread.onSpinWait();
    }
    watch.look(NANOS);
    return task.drain(0, NANOS).lockNanos();
  }

  private Task begin(Thread thread) {
    Task task = new Task(thread.getId(), Order.STOP, thread.getId(), 0);
    watch.add(task);
    return task;
  }
}
