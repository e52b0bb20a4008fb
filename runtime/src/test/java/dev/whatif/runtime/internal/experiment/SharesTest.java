package dev.whatif.runtime.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharesTest {
  private static final Target HOT = new Target("Cart", "total", 42);
  private static final Target COLD = new Target("Cart", "total", 43);

  private final Shares shares = new Shares();

  SharesTest() {
    shares.add(new Survey("run", Ticker.SECOND, Ticker.SECOND, List.of(
        new Survey.Share(HOT, 400 * Ticker.MILLISECOND, 0), new Survey.Share(COLD, 2 * Ticker.MILLISECOND, 0))));
  }

  @Test
  void aRarelySampledLineIsSmallNotUnknown() {
    assertThat(shares.cpuShareOf(COLD)).isEqualTo(0.002);
    assertThat(shares.largest(10)).containsExactly(HOT);
  }

  @Test
  void aTinyTargetGetsAProbeOnlyIfThereAreFewOthers() {
    Target tiny = new Target("Cart", "total", 44);
    shares.add(new Survey("run", 0, 0, List.of(new Survey.Share(tiny, 10 * Ticker.MILLISECOND, 0))));
    assertThat(shares.worthProbing(2, 10)).containsExactly(HOT, tiny);
    assertThat(shares.worthProbing(1, 10)).containsExactly(HOT);
  }

  @Test
  void aMethodHoldsItsLines() {
    assertThat(shares.of(new Target("Cart", "total", 0))).isEqualTo(0.402);
  }
}
