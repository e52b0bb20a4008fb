package dev.whatif.runtime.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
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
  void onManyCoresANewcomerMustStandOutFromTheTail() {
    Shares many = new Shares();
    Random random = new Random(1);
    Set<Target> probed = new HashSet<>();
    int batches = 0;
    for (int survey = 0; survey < 100; survey++) {
      // 64 busy cores, spread evenly over 320 lines, each of which is sampled about 40 times.
      many.add(new Survey("run", 200 * Ticker.MILLISECOND, 64 * 200 * Ticker.MILLISECOND, IntStream.rangeClosed(1, 320)
          .mapToObj(line -> new Survey.Share(new Target("Cart", "total", line),
              (long) ((40 + 6 * random.nextGaussian()) * Ticker.MILLISECOND), 0)).toList()));
      double least = survey == 0 ? 0 : many.worthABatch(0.03, 40);
      batches += probed.addAll(many.largest(40).stream().filter(target -> many.of(target) >= least).toList()) ? 1 : 0;
    }
    assertThat(batches).isEqualTo(1);
    assertThat(shares.worthABatch(0.03, 40)).isEqualTo(0.03);
  }

  @Test
  void aMethodHoldsItsLines() {
    assertThat(shares.of(new Target("Cart", "total", 0))).isEqualTo(0.402);
  }
}
