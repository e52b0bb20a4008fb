package dev.whatif.runtime.internal.meters;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadingsTest {
  private final Readings readings = new Readings();
  private final Readings.Recent own = new Readings.Recent();

  @Test
  void findsTheEndsOfADurationAmongOtherReadings() {
    readings.add(own, 1_001, 10);
    readings.add(own, 1_503, 20);
    readings.add(own, 9_007, 70);
    readings.add(own, 9_511, 90);
    assertThat(readings.virtualLength(own, 9_007 - 1_001)).isEqualTo(60);
    assertThat(readings.virtualLength(own, 8_001)).isEqualTo(Readings.UNKNOWN);
  }

  @Test
  void findsAStartOnAnotherThread() {
    readings.add(new Readings.Recent(), 1_001, 10);
    readings.add(own, 9_007, 70);
    assertThat(readings.virtualLength(own, 9_007 - 1_001)).isEqualTo(60);
  }

  @Test
  void findsADurationThatWasCutToMilliseconds() {
    readings.add(own, 1_000_001, 10);
    readings.add(own, 4_700_003, 70);
    assertThat(readings.virtualLength(own, 3_000_000)).isEqualTo(60);
    assertThat(readings.virtualLength(own, 2_000_000)).isEqualTo(Readings.UNKNOWN);
  }

  @Test
  void aSpanWithinOneTickOfACoarseClockHasItsLength() {
    readings.add(own, 5_000_000, 10);
    assertThat(readings.virtualLength(own, 0)).isEqualTo(Readings.UNKNOWN);
    readings.add(own, 5_000_000, 30);
    readings.add(own, 5_000_000, 70);
    assertThat(readings.virtualLength(own, 0)).isEqualTo(40);
  }
}
