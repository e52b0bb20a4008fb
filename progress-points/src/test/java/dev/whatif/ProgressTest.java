package dev.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The API without the agent. The agent's own tests cover what it counts. */
class ProgressTest {
  @Test
  void spansShareOneObject() {
    assertThat(Progress.begin("one")).isSameAs(Progress.begin("another"));
  }

  @Test
  void noUseCanFail() {
    assertThatCode(() -> {
      Progress.mark(null);
      try (Span span = Progress.begin(null)) {
        CompletableFuture.runAsync(span::close).join();
        span.cancel();
      }
    }).doesNotThrowAnyException();
  }

  @Test
  void annotationsStayForAnAgentThatAttachesLater() throws NoSuchMethodException {
    assertThat(ProgressTest.class.getDeclaredMethod("annotated").getAnnotations()).hasSize(2);
  }

  @ThroughputPoint
  @LatencyPoint("named")
  static void annotated() {}
}
