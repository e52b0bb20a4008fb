package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.RunEnd;
import org.junit.jupiter.api.Test;

class SoakIT extends OnEachJdk {
  private static final int SECONDS = Integer.getInteger("whatif.soakSeconds", 9);

  @Test
  void neitherHangsNorGrows() throws Exception {
    Jvm jvm = java("-Xms96m", "-Xmx96m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC", Jvm.agent("progress=Soak#consume"),
        "-cp", Jvm.CLASSES.toString(), "shop.Soak", Integer.toString(SECONDS));
    jvm.awaitDelays(1).process.getOutputStream().close();
    assertThat(jvm.exitStatus(120 + 5L * SECONDS)).as(jvm::toString).isZero();
    System.out.println(jvm.out() + Jvm.delayed(jvm.entries()) + " experiments with delays");
    assertThat(jvm.out()).containsPattern("unloaded \\d{2}");
    assertThat(jvm.err()).isEmpty();
    assertThat(jvm.entries(RunEnd.class)).hasSize(1);
  }
}
