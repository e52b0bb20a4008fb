package dev.whatif.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Basis;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void readsTheCurveAtTheMeasuredSpeedup() {
    List<Gain> curve = List.of(new Gain(0.5, 0.4, 0.4, 0.4), new Gain(0.7, 0.6, 0.5, 0.75));
    Opportunity line = new Opportunity(new Target("A", "b", 1), null, Verdict.GAIN, 9, curve, List.of(), List.of(), null,
        Basis.VIRTUAL_SPEEDUP);
    assertThat(Demo.predict(line, 0.25)).isEqualTo("+25% (25 to 25)");
    assertThat(Demo.predict(line, 0.6)).isEqualTo("+100% (82 to 135)");
    assertThat(Demo.predict(line, 0.9)).isEqualTo("+150% (100 to 300)");
  }
}
