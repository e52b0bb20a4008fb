package dev.whatif.runtime.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.whatif.profile.Backend;
import dev.whatif.profile.Mode;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Survey.Share;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sampled.Stubs;

class ShortfallTest {
  private static final long MILLI = 1_000_000;
  private static final Frame DIGEST = new Frame("java.security.MessageDigest", "update", 1);
  private static final Frame PAUSE = new Frame("dev.whatif.speedup.Ledger", "pause", 1);

  @ParameterizedTest
  @EnumSource
  @Timeout(60)
  void perfChargesTimeInStubsAndInTheKernelToItsCaller(Stubs.Kind kind) throws Exception {
    try (Sampler sampler = Samplers.open(Backend.AUTO, thread -> false, List::of); Stubs stubs = new Stubs(kind)) {
      String whyNotPerf = Samplers.whyNotPerf(sampler);
      assumeFalse(whyNotPerf != null, whyNotPerf);
      Tally tally = new Tally(Stubs.class.getName()::equals, Map.of(), Mode.METHOD);
      awaitCpu(stubs, 200 * MILLI);
      sampler.start();
      long before = stubs.foreignNanos();
      awaitCpu(stubs, 800 * MILLI);
      long foreign = stubs.foreignNanos() - before;
      sampler.stop(tally);
      Survey survey = tally.drain("r", 1);
      long charged = survey.shares().stream()
          .filter(share -> share.target().method().equals("foreign")).mapToLong(Share::cpuNanos).sum();
      assertThat(charged / (double) foreign).isCloseTo(1, within(0.6));
      assertThat(survey.cpuNanos()).isGreaterThan(540 * MILLI);
    }
  }

  private static void awaitCpu(Stubs stubs, long nanos) throws InterruptedException {
    while (stubs.cpuNanos() < nanos) {
      Thread.sleep(20);
    }
  }

  private static Frame at(String method, int line) {
    return new Frame("app.Main", method, line);
  }

  private static Sample sample(long thread, long millis, Frame... stack) {
    return new Sample(thread, List.of(stack), millis * MILLI);
  }

  private static Shortfall shortfall(List<Sample> perf, List<Sample> timer, Map<Long, Long> cpu) {
    return new Shortfall(perf, timer, cpu, "app.Main"::equals);
  }

  @Test
  void missingTimeGoesToTheCallThatLacksItAndNotToASafepoint() {
    List<Sample> perf = List.of(sample(1, 400, at("work", 10)), sample(1, 20, DIGEST, at("work", 11)),
        sample(2, 970, at("other", 20)));
    List<Sample> timer = List.of(sample(1, 400, at("work", 12)), sample(1, 600, DIGEST, at("work", 11)),
        sample(2, 1000, DIGEST, at("other", 21)));
    Shortfall shortfall = shortfall(perf, timer, Map.of(1L, 1000 * MILLI, 2L, 1000 * MILLI));
    assertThat(shortfall.explanation()).containsExactly(sample(1, 580, DIGEST, at("work", 11)));
  }

  @Test
  void aThreadThatHasEndedIsJudgedByTheTimer() {
    List<Sample> timer = List.of(sample(1, 300, at("allocate", 5)), sample(1, 200, at("work", 12)));
    assertThat(shortfall(List.of(sample(1, 200, at("work", 10))), timer, Map.of()).explanation())
        .containsExactly(sample(1, 300, at("allocate", 5)));
  }

  @Test
  void theTimerRunsOnlyWhileTheProgramsOwnTimeIsMissing() {
    Backfill backfill = new Backfill(new TimerSampler(new ProgramThreads(thread -> false), List::of, null));
    Tally tally = new Tally("app.Main"::equals, Map.of(), Mode.LINE);
    Map<Long, Long> cpu = Map.of(1L, 1000 * MILLI);
    List<Sample> most = List.of(sample(1, 700, at("work", 10)));
    assertThat(backfill.isNeeded()).isTrue();
    backfill.addTo(tally, shortfall(List.of(sample(1, 970, at("work", 10))), List.of(), cpu));
    assertThat(backfill.isNeeded()).isFalse();
    backfill.addTo(tally, shortfall(most, List.of(), cpu));
    assertThat(backfill.isNeeded()).isTrue();
    assertThat(tally.drain("r", 1).cpuNanos()).isEqualTo(300 * MILLI);

    backfill.addTo(tally, shortfall(most, List.of(sample(1, 300, DIGEST, at("work", 11))), cpu));
    assertThat(backfill.isNeeded()).isTrue();
    backfill.addTo(tally, shortfall(most, List.of(sample(1, 300, PAUSE, at("work", 11))), cpu));
    backfill.addTo(tally, shortfall(most, List.of(), cpu));
    assertThat(backfill.isNeeded()).isFalse();
    assertThat(tally.drain("r", 1).shares()).extracting(share -> share.target().line(), Share::cpuNanos)
        .containsExactly(tuple(11, 300 * MILLI));
  }
}
