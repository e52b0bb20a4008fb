package dev.whatif.runtime.internal.context;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The contexts that one platform thread has been in during a survey, so that a sample's time tells its context. */
public final class Trail {
  private static final int FIRST_LENGTH = 16;
  private static final int MAX_LENGTH = 1 << 16;

  /** When each context was left. */
  private static final class Log {
    final long[] ends;
    final Context[] contexts;
    final AtomicInteger size = new AtomicInteger();

    Log(long[] ends, Context[] contexts, int size) {
      this.ends = ends;
      this.contexts = contexts;
      this.size.set(size);
    }
  }

  final WeakReference<Thread> thread;

  private final Trails all;
  private Context current = Context.NONE;
  private volatile @Nullable Log log;
  private volatile boolean full;

  Trail(Thread thread, Trails all) {
    this.thread = new WeakReference<>(thread);
    this.all = all;
  }

  public boolean isOf(Thread candidate) {
    return thread.refersTo(candidate);
  }

  /** Only the trail's thread, or the virtual one that it carries, may call this. */
  public void moveTo(Context next) {
    if (next != current) {
      if (all.recording && !full) {
        append(current);
      }
      current = next;
    }
  }

  private void append(Context left) {
    Log open = log;
    int size = open == null ? 0 : open.size.getPlain();
    if (open == null || size == open.ends.length) {
      int length = Math.max(FIRST_LENGTH, 4 * size);
      if (length > MAX_LENGTH || !all.reserve(length - size)) {
        full = true;
        return;
      }
      open = open == null ? new Log(new long[length], new Context[length], 0)
          : new Log(Arrays.copyOf(open.ends, length), Arrays.copyOf(open.contexts, length), size);
      log = open;
    }
    open.ends[size] = System.nanoTime();
    open.contexts[size] = left;
    open.size.setRelease(size + 1);
  }

  /** The context in which the thread spent most of a short stretch, in which a sample stopped it. */
  Context during(long from, long to) {
    Context latest = current;
    Log taken = log;
    int size = taken == null ? 0 : taken.size.get();
    if (taken == null || size == 0) {
      return latest;
    }
    if (full && to > taken.ends[size - 1]) {
      // What the log does hold gives the right mix of contexts, though not that of this very stack.
      long moment = taken.ends[0] + (to - taken.ends[0]) % Math.max(1, taken.ends[size - 1] - taken.ends[0]);
      return taken.contexts[Math.min(size - 1, firstEndingAfter(moment, taken, size))].from(null);
    }
    Context longest = latest;
    long most = -1;
    long begin = from;
    for (int i = firstEndingAfter(from, taken, size); i <= size && begin <= to; i++) {
      long end = i < size ? taken.ends[i] : to;
      if (Math.min(end, to) - begin > most) {
        most = Math.min(end, to) - begin;
        longest = i < size ? taken.contexts[i] : latest;
      }
      begin = end;
    }
    return 2 * most >= to - from ? longest : longest.from(null);
  }

  private static int firstEndingAfter(long moment, Log taken, int size) {
    int found = Arrays.binarySearch(taken.ends, 0, size, moment);
    return found >= 0 ? found + 1 : -found - 1;
  }

  void forget() {
    log = null;
    full = false;
  }
}
