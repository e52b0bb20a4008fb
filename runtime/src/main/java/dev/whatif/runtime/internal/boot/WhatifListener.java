package dev.whatif.runtime.internal.boot;

import org.jspecify.annotations.Nullable;

/** What {@link WhatifHooks} forwards to: its one link to the agent's private class loader. No method may throw. */
public interface WhatifListener {
  /** A wait with no time limit. */
  long FOREVER = Long.MAX_VALUE;

  void sync();

  void monitorEntered();

  void synchronizedEntered();

  /** Called on the carrier that this virtual thread has just left. */
  void unmounted(Thread virtual);

  void beforePark(long timeoutNanos);

  void beforeSleep(long nanos);

  void beforeObjectWait(Object monitor, long timeoutNanos);

  void beforeIo(@Nullable Object channel, int operation);

  void afterWait();

  /** The current thread is about to wake or start {@code waiter}: a thread, or a monitor that threads wait on. */
  void signal(Object waiter);

  void enter(int probe);

  void exit(int probe);

  void suspend(int probe);

  void resume(int probe);

  void visit(int point);

  void visit(String point);

  void beginCall();

  void endCall(int point);

  void abandonCall();

  void open(int point);

  void close(int point);

  /** The key of an argument of the method whose {@link #open} or {@link #close} comes next. */
  void argument(long key);

  /** Takes one of {@link WhatifCalls}' events, whose hooks say what the other arguments are. */
  void onCall(int event, @Nullable Object subject, int point, int role);

  long spanStart();

  void spanEnd(String point, long start);
}
