package dev.whatif.runtime.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.whatif.profile.Backend;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Survey.Share;
import dev.whatif.runtime.internal.context.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sampled.Loop;
import sampled.Workload;

class SamplersTest {
  @ParameterizedTest
  @EnumSource(names = {"AUTO", "TIMER"})
  @Timeout(60)
  void findsOnlyTheProgramsBusyLinesStretchAfterStretch(Backend backend) throws Exception {
    try (Sampler sampler = Samplers.open(backend, thread -> false, List::of); Workload workload = new Workload()) {
      String whyNotPerf = Samplers.whyNotPerf(sampler);
      assumeFalse(whyNotPerf != null, whyNotPerf);
      assertThat(sampler.name()).isEqualTo(backend == Backend.AUTO ? "perf" : "timer");
      Tally tally = new Tally(workload.getClass().getName()::equals, Map.of(), Mode.LINE);
      List<Share> shares = new ArrayList<>();
      while (nanosIn("compute", shares) < 300_000_000) {
        sampler.start();
        Thread.sleep(100);
        sampler.stop(tally);
        shares.addAll(tally.drain("r", 1).shares());
      }
      assertThat(shares).allMatch(share -> share.target().isLine());
      assertThat(nanosIn("assist", shares)).isZero();
      assertThat(nanosIn("block", shares)).isLessThan(50_000_000);
      sampler.stop(tally);
      assertThat(tally.drain("r", 1).cpuNanos()).isZero();
    }
  }

  private static long nanosIn(String method, List<Share> shares) {
    return shares.stream().filter(share -> share.target().method().equals(method)).mapToLong(Share::cpuNanos).sum();
  }

  @Test
  void sampleAtALoopsEndIsSharedWithWhatTheLoopMayHaveInlined() {
    Tally tally = new Tally(Loop.class.getName()::equals, Map.of(), Mode.METHOD);
    LoopBodies loops = new LoopBodies();
    loops.addTo(tally, List.of(new Frame(Loop.class.getName(), "sum", Loop.lineBeforeLoop() + 1)), 1_200, Context.NONE);
    assertThat(tally.drain("r", 1).shares()).extracting(share -> share.target().method(), Share::cpuNanos)
        .containsExactly(tuple("sum", 900L), tuple("square", 300L));
    loops.addTo(tally, List.of(new Frame(Loop.class.getName(), "sum", Loop.lineBeforeLoop())), 1_200, Context.NONE);
    assertThat(tally.drain("r", 1).shares()).extracting(Share::cpuNanos).containsExactly(1_200L);
  }

  @Test
  void saysWhyPerfCannotWork() {
    assertThatThrownBy(() -> PerfLibrary.resourceFor("Mac OS X", "aarch64"))
        .hasMessageContaining("no native library for Mac OS X");
    assertThat(PerfLibrary.explainRefusal("Perf events unavailable. Try", 4)).contains("perf_event_paranoid is 4");
    assertThat(PerfLibrary.explainRefusal("Perf events unavailable", 2)).contains("seccomp");
    assertThat(PerfLibrary.explainRefusal("Profiler already started", 4)).contains("already started");
  }

  @Test
  void theTimerBacksOffFromCostlyTicksButNotFromOneStall() {
    Pace pace = new Pace();
    for (int i = 0; i < Pace.EARLY_TICKS; i++) {
      assertThat(pace.after(1_000, i % 10 == 0 ? 1_000_000_000 : 1_000)).isBetween(1_000_000L, 3_000_000L);
    }
    pace.after(1_000_000, 1_000_000);
    pace.after(1_000_000, 1_000_000);
    assertThat(pace.after(1_000_000, 1_000_000)).isGreaterThanOrEqualTo(75_000_000);
  }
}
