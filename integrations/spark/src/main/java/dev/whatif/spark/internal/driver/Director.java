package dev.whatif.spark.internal.driver;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Options;
import dev.whatif.profile.ProfileWriter;
import dev.whatif.runtime.internal.experiment.Ticker;
import dev.whatif.runtime.internal.lifecycle.Failures;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.runtime.internal.threads.AgentThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** whatif's life on the driver. Whatever goes wrong, it says so once and the job runs on. Thread-safe. */
public final class Director {
  private static final long TICK_NANOS = 100 * Ticker.MILLISECOND;
  /** Longer than a survey's longest stretch. */
  private static final long PATIENCE_NANOS = 15 * Ticker.SECOND;
  /** Executors report at once when they are stopped. */
  private static final long LAST_PATIENCE_NANOS = 5 * Ticker.SECOND;
  private static final long CLOSE_PATIENCE_MILLIS = 60_000;

  private final Options options;
  private final ProfileWriter writer;
  private final Ticker ticker = new Ticker(Long.MAX_VALUE);
  private final Books books;
  private final Thread keeper = new AgentThread("driver", () -> guarded(this::keepBooks));
  private final AtomicBoolean over = new AtomicBoolean();
  private volatile long closedAt = Long.MAX_VALUE;

  private Director(Options options, Application application, ProfileWriter writer) {
    this.options = options;
    this.writer = writer;
    books = new Books(options, application, this::write, ticker::now);
  }

  /** Opens the profile, or throws {@link BadInputException}. */
  public static Director start(Options options, Application application) {
    try {
      Director director = new Director(options, application, ProfileWriter.open(options.output()));
      director.keeper.start();
      return director;
    } catch (IOException e) {
      throw new BadInputException(Settings.PREFIX + "output: cannot write " + e.getMessage());
    }
  }

  /** Runs the action unless profiling is over, and ends profiling if it fails. */
  public void guarded(Runnable action) {
    try {
      if (!over.get()) {
        action.run();
      }
    } catch (Throwable failure) {
      if (!over.getAndSet(true)) {
        System.err.println("whatif: stopped profiling, and the job runs on: " + Failures.describe(failure));
      }
    }
  }

  public void tell(Consumer<Rounds> event) {
    synchronized (books) {
      event.accept(books.rounds);
    }
  }

  /** Null if the stage's job has not been announced yet. */
  public @Nullable Order orderFor(int stage) {
    synchronized (books) {
      return over.get() ? Order.STOP : books.rounds.orderFor(stage);
    }
  }

  public void add(Report report) {
    books.add(report);
  }

  public void note(String text) {
    books.note(text);
  }

  /** Returns when the executors' last reports are in and the profile is complete. */
  public void close() {
    closedAt = ticker.now();
    try {
      keeper.join(CLOSE_PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void keepBooks() {
    long duration = options.duration().map(Duration::toNanos).orElse(Long.MAX_VALUE);
    try (writer) {
      while (!over.get() && !isSettled()) {
        ticker.sleep(TICK_NANOS);
        if (ticker.now() >= Math.min(duration, closedAt)) {
          tell(Rounds::stop);
        }
        books.settle(ticker.now() - LAST_PATIENCE_NANOS > closedAt ? 0 : PATIENCE_NANOS);
      }
      if (!over.get()) {
        // Executors send their notes after their last report.
        ticker.sleep(2 * TICK_NANOS);
        books.conclude();
        over.set(true);
        System.err.println("whatif: wrote " + options.output().toAbsolutePath() + "; read it with: whatif report FILE");
      }
    } catch (IOException e) {
      throw unwritable(e);
    } catch (Ticker.Stopped e) {
      throw new IllegalStateException("the ticker was stopped", e);
    }
  }

  private boolean isSettled() {
    synchronized (books) {
      return books.rounds.isOver();
    }
  }

  private void write(Entry entry) {
    try {
      writer.append(entry);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException("cannot write the profile: " + cause.getMessage(), cause);
  }
}
