package dev.whatif.runtime.internal.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.runtime.internal.experiment.Ticker;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeadTest {
  private final Lead lead = new Lead();

  private boolean isSettledAfter(int seconds, List<String> convincing, List<String> doubtful) {
    for (int i = 0; i < seconds; i++) {
      assertThat(lead.isSettled()).isFalse();
      lead.add(convincing, doubtful, Ticker.SECOND);
    }
    return lead.isSettled();
  }

  @Test
  void waitsThroughStartUpAndIdlenessForTraffic() {
    assertThat(isSettledAfter(8, List.of("load"), List.of())).isFalse();
    assertThat(isSettledAfter(60, List.of(), List.of())).isFalse();
    assertThat(isSettledAfter(20, List.of(), List.of("sweep"))).isFalse();
    assertThat(isSettledAfter(10, List.of("serve"), List.of("sweep"))).isTrue();
  }

  @Test
  void twoThatTakeTurnsAtTheTopSettle() {
    assertThat(isSettledAfter(5, List.of("read", "write"), List.of())).isFalse();
    assertThat(isSettledAfter(5, List.of("write", "read"), List.of())).isTrue();
  }

  @Test
  void workThatATimerStartsSettlesInTheEnd() {
    assertThat(isSettledAfter(30, List.of(), List.of("sweep"))).isTrue();
  }
}
