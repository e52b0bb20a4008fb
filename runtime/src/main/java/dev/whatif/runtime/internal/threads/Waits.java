package dev.whatif.runtime.internal.threads;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.speedup.Signal;
import dev.whatif.speedup.Signals;
import dev.whatif.speedup.ThreadClock;
import org.jspecify.annotations.Nullable;

/** Works out who ended a wait: another thread of this JVM or of its group, or the outside world. */
final class Waits {
  enum Kind { PARK, SLEEP, MONITOR, PEER, SELECT, ACCEPT, OUTSIDE, NONE }

  /** Any selector may be woken by what a thread writes to another in this JVM. */
  private static final int ANY_SELECTOR = 1;

  private final Signals signals;
  private final WaitSurvey survey;
  /** Null outside a group. */
  volatile @Nullable Peers peers;

  Waits(Signals signals, WaitSurvey survey) {
    this.signals = signals;
    this.survey = survey;
  }

  void begin(ThreadState thread, ThreadClock clock, Kind kind, int key, long timeout) {
    thread.waitKind = kind;
    thread.waitKey = key;
    thread.waitTimeout = timeout;
    clock.beginWait();
  }

  void beginIo(ThreadState thread, ThreadClock clock, @Nullable Object channel, int operation) {
    if (operation == WhatifHooks.WAKE_SELECTOR) {
      signals.post(clock.signal(System.identityHashCode(channel)));
      thread.waitKind = Kind.NONE;
    } else if (operation == WhatifHooks.SELECT) {
      begin(thread, clock, Kind.SELECT, System.identityHashCode(channel), WhatifListener.FOREVER);
    } else {
      Endpoint endpoint = Endpoint.of(channel);
      if (endpoint == null) {
        begin(thread, clock, Kind.OUTSIDE, 0, WhatifListener.FOREVER);
      } else if (operation == WhatifHooks.ACCEPT) {
        post(endpoint, clock.notice(endpoint.listeningKey()));
        begin(thread, clock, Kind.ACCEPT, 0, WhatifListener.FOREVER);
      } else {
        beginTransfer(thread, clock, endpoint, operation == WhatifHooks.WRITE);
      }
      Peers others = peers;
      if (others != null && operation == WhatifHooks.CONNECT) {
        others.connecting(clock);
      }
    }
  }

  /** A read waits for the peer's write, and a write into a full buffer for the peer's read. */
  private void beginTransfer(ThreadState thread, ThreadClock clock, Endpoint endpoint, boolean write) {
    if (write && clock.hasDeferred()) {
      clock.charge();
    }
    begin(thread, clock, Kind.PEER, endpoint.peerKey(!write), WhatifListener.FOREVER);
    post(endpoint, clock.notice(endpoint.ownKey(write)));
    Peers others = peers;
    if (write && hasPeerHere(endpoint)) {
      signals.post(clock.notice(ANY_SELECTOR));
    } else if (write && others != null) {
      others.writing(endpoint, clock);
    }
  }

  private void post(Endpoint endpoint, Signal notice) {
    signals.post(notice);
    Peers others = peers;
    if (others != null) {
      others.tell(endpoint, notice);
    }
  }

  private boolean hasPeerHere(Endpoint endpoint) {
    return endpoint.isPipe()
        || signals.latest(endpoint.peerKey(true)) != null
        || signals.latest(endpoint.peerKey(false)) != null
        || (endpoint.sameHost() && signals.latest(endpoint.peerListeningKey()) != null);
  }

  void end(ThreadState thread, ThreadClock clock) {
    Kind kind = thread.waitKind;
    thread.waitKind = Kind.NONE;
    if (kind == Kind.NONE) {
      return;
    }
    long start = clock.realTime();
    Signal signal = signalFor(thread, kind, start);
    long outside;
    if (signal != null && (kind == Kind.PARK || kind == Kind.MONITOR)) {
      outside = clock.wokenBy(signal);
    } else if (clock.justBeganWait() || (signal != null && signal.at() < start)) {
      clock.didNotWait();
      return;
    } else if (signal != null) {
      outside = clock.wokenBy(signal);
    } else if (endedEarly(thread, kind, start)) {
      clock.woken();
      return;
    } else {
      outside = clock.endedOutside(thread.waitTimeout);
    }
    if (signal == null || outside > 0) {
      payForOutside(thread, clock, kind, outside, signal == null);
    } else if (signal.fromUnseenWait()) {
      // The waker may only have passed a reply on, so the waiter is a candidate. Real slowdowns tell what it is worth.
      survey.isInScope(thread, clock.inTarget(), clock.realTime() - start);
    }
  }

  private @Nullable Signal signalFor(ThreadState thread, Kind kind, long start) {
    Signal own = ownSignalFor(thread, kind, start);
    Peers others = peers;
    if (own != null || others == null) {
      return own;
    }
    return switch (kind) {
      case PEER -> others.latest(thread.waitKey);
      case SELECT -> others.wokeSelectorSince(start);
      case ACCEPT -> others.connectedSince(start);
      default -> null;
    };
  }

  private @Nullable Signal ownSignalFor(ThreadState thread, Kind kind, long start) {
    return switch (kind) {
      case PARK, MONITOR -> signals.since(thread.waitKey, start);
      // Even an old notice shows that the peer is in this JVM.
      case PEER -> signals.latest(thread.waitKey);
      case SELECT -> {
        Signal wakeUp = signals.since(thread.waitKey, start);
        yield wakeUp != null ? wakeUp : signals.since(ANY_SELECTOR, start);
      }
      default -> null;
    };
  }

  /** An interrupt, or a thread whose signal was not seen, ends a wait before its timeout. */
  private static boolean endedEarly(ThreadState thread, Kind kind, long start) {
    return (kind == Kind.PARK || kind == Kind.SLEEP || kind == Kind.MONITOR) && System.nanoTime() - start < thread.waitTimeout;
  }

  private void payForOutside(ThreadState thread, ThreadClock clock, Kind kind, long outside, boolean timedOut) {
    boolean own = survey.isInScope(thread, clock.inTarget(), outside);
    if (!own) {
      clock.defer(true);
    } else if (kind == Kind.MONITOR) {
      // The thread holds the monitor again, and resting here would block others.
      clock.defer(false);
    } else if (kind == Kind.PARK && thread.waitTimeout > 0) {
      // A park with no time left takes no permit, so its pause must not either.
      clock.rest(thread.unparksSince(timedOut ? clock.realTime() : Long.MAX_VALUE));
    } else {
      clock.rest(null);
    }
  }
}
