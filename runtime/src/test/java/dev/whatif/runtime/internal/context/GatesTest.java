package dev.whatif.runtime.internal.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Spec;
import org.junit.jupiter.api.Test;

class GatesTest {
  @Test
  void followsAnyNumberOfCallersAndKeepsThemApart() {
    Gates gates = new Gates();
    int callers = 200;
    for (int probe = 1; probe <= callers; probe++) {
      gates.add(Spec.parseTarget("Json#write@Shop#step" + probe).targetIn("Json", "write"), probe);
    }
    Context context = Context.NONE.calling(Gates.idOf("Shop#step3")).calling(Gates.idOf("Shop#step195"));

    assertThat(gates.all()).hasSize(callers).filteredOn(gate -> gate.admits(context)).extracting(gate -> gate.target.within())
        .containsExactly("@Shop#step3", "@Shop#step195");
    assertThat(context.calling(Gates.idOf("Shop#step3"))).as("recursion adds nothing").isSameAs(context);
  }
}
