package dev.whatif.speedup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares virtual speedups with real ones, on simulated machines where both can be had exactly. */
class SimulatedProgramsTest {
  private static final int PROGRAMS_PER_MACHINE = 4;

  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ParameterizedTest(name = "{0} threads on {1} cores")
  @CsvSource({"1,1", "2,2", "3,1", "4,8", "6,2", "8,8", "16,4", "32,64", "64,8", "64,32", "64,64"})
  void predictsTheRealGain(int threads, int cores) {
    for (int i = 0; i < PROGRAMS_PER_MACHINE; i++) {
      RandomProgram program = new RandomProgram(7919L * (1000L * threads + 10L * cores + i), threads, cores);
      double speedup = 0.25 * (1 + i % 3);
      double baseline = program.timePerJob(0, 0);
      double real = 1 - program.timePerJob(speedup, 0) / baseline;
      double predicted = 1 - program.timePerJob(0, speedup) / baseline;
      assertThat(predicted).as("%s, %s faster", program, speedup).isCloseTo(real, within(0.025));
    }
  }
}
