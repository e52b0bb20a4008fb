package dev.whatif.runtime.internal.group;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Options;
import dev.whatif.profile.RunStart;
import dev.whatif.runtime.internal.experiment.Bench;
import dev.whatif.runtime.internal.experiment.Study;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.program.LoadedCode;
import dev.whatif.runtime.internal.threads.Listener;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether and when a JVM joins a group. It joins a named one at once. Of the JVMs of one command, the first runs alone,
 * holding a lock and looking for the group's file now and then. One that finds the lock held creates that file.
 * No other class of this package is loaded until then. A member cannot rest, so a paused JVM waits until it is resumed.
 */
public final class Company implements Closeable {
  private static final long LOOK_NANOS = 100 * Ticker.MILLISECOND;

  private final Listener listener;
  private final Consumer<Throwable> onFailure;
  private final Bench bench;
  private final RunStart facts;
  private final LoadedCode loadedCode;
  private final File meeting;
  private @Nullable RandomAccessFile first;
  private @Nullable Member member;
  private boolean crowded;
  private long nextLookAt;

  /** Follow it with {@link #begin}. The bench is that of a JVM on its own. */
  public Company(Bench bench, RunStart facts, LoadedCode loadedCode, Listener listener, Consumer<Throwable> onFailure) {
    this.bench = bench;
    this.facts = facts;
    this.loadedCode = loadedCode;
    this.listener = listener;
    this.onFailure = onFailure;
    meeting = new File(bench.options().meet(), "members.group");
  }

  /** Writes the run's start, as a member's if there is a group. */
  public void begin() throws IOException {
    Options options = bench.options();
    if (!options.group().isEmpty()) {
      join(GroupFile.named(options.group()), false, true);
    } else if (new File(options.meet()).isDirectory()) {
      // The folder is gone if this JVM has outlived the command.
      first = new RandomAccessFile(new File(options.meet(), "first.lock"), "rw");
      crowded = first.getChannel().tryLock() == null;
      if (!options.paused() && isCalled()) {
        join(meeting.toPath(), false, crowded);
      }
    }
    if (member == null) {
      bench.journal().accept(facts);
      bench.ticker().interruptWhen(this::hasVisitor);
    }
  }

  private boolean hasVisitor() {
    long now = bench.ticker().now();
    if (member != null || now < nextLookAt) {
      return false;
    }
    nextLookAt = now + LOOK_NANOS;
    return isCalled();
  }

  private boolean isCalled() {
    return crowded || meeting.exists();
  }

  /** A member's study, or null while this JVM is alone. */
  public @Nullable Study study(Bench next) {
    if (member == null && !next.options().paused() && isCalled()) {
      join(meeting.toPath(), true, crowded);
    }
    return member == null ? null : member.study(next);
  }

  /** Records one of the entries that end a run. */
  public void record(Entry entry) {
    if (member == null) {
      bench.journal().accept(entry);
    } else {
      member.record(entry);
    }
  }

  private void join(Path path, boolean ranAlone, boolean mayFound) {
    String name = bench.options().group();
    String program = name.isEmpty() ? "a group of JVMs" : "the group ".concat(name);
    try {
      // An interrupt would close the file.
      Thread.interrupted();
      GroupFile file = GroupFile.open(path);
      try {
        member = mayFound || file.isInUse() ? new Member(file, program, bench, facts, loadedCode, listener, onFailure) : null;
      } finally {
        if (member == null) {
          file.close();
        }
      }
      if (member != null) {
        member.begin(ranAlone);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot join " + program + ": " + e.getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read the JVM's meters", e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (member != null) {
        member.close();
      }
    } finally {
      if (first != null) {
        first.close();
      }
    }
  }
}
