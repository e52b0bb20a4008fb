package dev.whatif.runtime.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  private static final long MARK = 100 * Ticker.MILLISECOND;

  /** The mark at which warm-up is first over. */
  private static int end(double earlierRate, IntToLongFunction visitsPerMark, int busyJitMarks) {
    WarmUp warmUp = new WarmUp(earlierRate);
    long visits = 0;
    for (int mark = 0;; mark++) {
      visits += visitsPerMark.applyAsLong(mark);
      warmUp.add(new WarmUp.Mark(mark * MARK, visits, Math.min(mark, busyJitMarks) * MARK));
      if (warmUp.isOver()) {
        return mark;
      }
    }
  }

  @Test
  void aLevelRateAndAQuietJitEndItAtOnce() {
    assertThat(end(0, mark -> 1000, 0)).isEqualTo(4);
  }

  @Test
  void itLastsWhileTheRateRises() {
    assertThat(end(0, mark -> (long) (1000 * Math.pow(1.1, Math.min(mark, 40))), 0)).isBetween(40, 44);
  }

  @Test
  void aLowPlateauIsNotTheEndWhileTheJitIsBusy() {
    assertThat(end(1000.0 / MARK, mark -> mark < 80 ? 100 : 1000, 80)).isBetween(80, 90);
  }

  @Test
  void aLoadThatHasFallenIsAcceptedOnceTheJitIsQuiet() {
    assertThat(end(1000.0 / MARK, mark -> 100, 0)).isEqualTo(12);
  }
}
