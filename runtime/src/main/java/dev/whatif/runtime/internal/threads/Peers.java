package dev.whatif.runtime.internal.threads;

import dev.whatif.speedup.GroupClock;
import dev.whatif.speedup.GroupSignals;
import dev.whatif.speedup.Signal;
import dev.whatif.speedup.ThreadClock;
import org.jspecify.annotations.Nullable;

/** Tells the other JVMs of a group what this one's threads do with their sockets, and hears the same from them. */
public final class Peers {
  /** Each seat has a key for data that is sent to it, and one for connections that are made to it. */
  private static final int DATA = 2;
  private static final int CONNECTION = DATA + GroupClock.SEATS;

  private final GroupSignals signals;
  /** The seats that this JVM is a client of, as bits. A race loses one only until the next write. */
  private volatile long servers;

  public Peers(GroupSignals signals) {
    this.signals = signals;
  }

  /** Passes on the notice of a read, a write or an accept. */
  void tell(Endpoint endpoint, Signal notice) {
    if (!endpoint.isPipe()) {
      signals.post(notice);
    }
  }

  /** A write may wake any selector of the JVM at the other end. */
  void writing(Endpoint endpoint, ThreadClock clock) {
    int seat = endpoint.sameHost() ? signals.sender(endpoint.peerListeningKey()) : GroupClock.NOBODY;
    if (seat != GroupClock.NOBODY) {
      long known = servers;
      if ((known >>> seat & 1) == 0) {
        servers = known | 1L << seat;
      }
    } else {
      seat = Math.max(signals.sender(endpoint.peerKey(true)), signals.sender(endpoint.peerKey(false)));
    }
    if (seat != GroupClock.NOBODY) {
      signals.post(clock.notice(DATA + seat));
    }
  }

  /** A socket has no address until it has connected, which is too late to tell, so every server so far is told. */
  void connecting(ThreadClock clock) {
    for (long seats = servers; seats != 0; seats &= seats - 1) {
      signals.post(clock.notice(CONNECTION + Long.numberOfTrailingZeros(seats)));
    }
  }

  @Nullable Signal latest(int key) {
    return signals.latest(key);
  }

  @Nullable Signal connectedSince(long time) {
    return signals.since(CONNECTION + signals.seat(), time);
  }

  @Nullable Signal wokeSelectorSince(long time) {
    Signal data = signals.since(DATA + signals.seat(), time);
    return data != null ? data : connectedSince(time);
  }
}
