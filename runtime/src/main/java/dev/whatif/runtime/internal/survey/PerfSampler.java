package dev.whatif.runtime.internal.survey;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** Samples with perf_events, through async-profiler: at any instruction, and without stopping other threads. */
final class PerfSampler implements Sampler {
  private static final int CORES_PER_MILLISECOND = 8;
  /** No system information, properties, libraries, CPU load or heap summaries in the recording. */
  private static final String ONLY_SAMPLES = "0x1f";

  private final AsyncProfiler profiler;
  private final ProgramThreads threads;
  private final Backfill backfill;
  private final Boxing boxing = new Boxing();
  private final long intervalNanos = 1_000_000L * Math.max(1, Runtime.getRuntime().availableProcessors() / CORES_PER_MILLISECOND);
  private @Nullable InputStream recording;
  /** What is known of a stretch that has ended, besides its recording. */
  private @Nullable Ending ending;

  private record Ending(Map<Long, Long> cpuByThread, List<Sample> timed, boolean recorded) {}

  private PerfSampler(AsyncProfiler profiler, ProgramThreads threads, Backfill backfill) {
    this.profiler = profiler;
    this.threads = threads;
    this.backfill = backfill;
  }

  static PerfSampler open(ProgramThreads threads, Backfill backfill) {
    PerfSampler sampler = new PerfSampler(PerfLibrary.load(), threads, backfill);
    // Only a start shows whether the kernel allows it.
    sampler.record();
    sampler.close();
    return sampler;
  }

  @Override
  public String name() {
    return "perf";
  }

  @Override
  public void start() {
    if (recording == null) {
      record();
      backfill.start();
    }
  }

  private void record() {
    // The file is unlinked as soon as it is open, so that not even kill -9 leaves it behind.
    try (PrivateFolder folder = new PrivateFolder("survey.jfr")) {
      // Unlike "cpu", the event "cpu-clock" never falls back to another engine.
      profiler.execute(String.join("", "start,event=cpu-clock,alluser,clock=monotonic,loglevel=none,interval=",
          Long.toString(intervalNanos), ",jstackdepth=", Integer.toString(MAX_DEPTH), ",jfropts=", ONLY_SAMPLES, ",file=",
          folder.file().toString()));
      recording = new FileInputStream(folder.file().toFile());
    } catch (IOException e) {
      throw PerfLibrary.unwritable(e);
    } catch (IllegalStateException e) {
      throw PerfLibrary.refused(e);
    }
  }

  /** Ends the stretch now, which frees perf's descriptors, and keeps its samples for {@link #stop}. */
  void cutShort() {
    if (recording != null && ending == null) {
      ending = new Ending(backfill.cpuByThread(), backfill.stop(), stopProfiler());
    }
  }

  @Override
  public void stop(Tally into) {
    cutShort();
    Ending ended = ending;
    if (ended == null) {
      return;
    }
    List<Sample> samples = boxing.leaveOut(finish(into), into);
    for (Sample sample : samples) {
      into.takenOf(sample.thread(), sample.to());
      into.addCpu(sample.stack(), sample.nanos(), into.contextOf(sample));
    }
    backfill.addTo(into, new Shortfall(samples, ended.timed(), ended.cpuByThread(), into::isInScope));
  }

  @Override
  public void close() {
    backfill.close();
    finish(null);
  }

  private List<Sample> finish(@Nullable Tally tally) {
    try (InputStream in = recording) {
      boolean recorded = ending == null ? in != null && stopProfiler() : ending.recorded();
      recording = null;
      ending = null;
      return in != null && recorded && tally != null
          ? JfrSamples.read(in.readAllBytes(), ownThreadIds(), threads.mainId(), intervalNanos, tally)
          : List.of();
    } catch (IOException e) {
      throw PerfLibrary.unwritable(e);
    }
  }

  private boolean stopProfiler() {
    try {
      profiler.stop();
      return true;
    } catch (IllegalStateException stoppedByExit) {
      return false;
    }
  }

  private Set<Long> ownThreadIds() {
    Set<Long> ids = new HashSet<>();
    for (Thread thread : threads.all()) {
      if (threads.isOwn(thread)) {
        ids.add(thread.getId());
      }
    }
    return ids;
  }
}
