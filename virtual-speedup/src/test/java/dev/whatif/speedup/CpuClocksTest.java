package dev.whatif.speedup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuClocksTest {
  @ParameterizedTest(name = "a tick of {0} ns, read in {1} ns")
  @CsvSource({"1,200,true", "1000,50,true", "1000000,200,false", "15625000,200,false", "15625000,100000,false"})
  void onlyAClockThatShowsShortStretchesIsFine(long tick, long reading, boolean fine) {
    AtomicLong used = new AtomicLong(15_600_000);
    assertThat(CpuClocks.isFine(() -> used.addAndGet(reading) / tick * tick)).isEqualTo(fine);
  }
}
