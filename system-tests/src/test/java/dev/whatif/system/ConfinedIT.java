package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.whatif.profile.RunStart;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A program that has few rights or few file descriptors keeps them, and is still profiled. */
class ConfinedIT extends OnEachJdk {
  private static final String AGENT = Jvm.agent("progress=shop.Confined#serve,target=shop.Confined#serve");

  private static void assertProfiledInSilence(Jvm jvm) throws Exception {
    assertThat(jvm.awaitDelays(1).finish()).as(jvm::toString).isZero();
    assertThat(jvm.out()).isEqualTo("closed\n");
    assertThat(jvm.err().lines()).allMatch(line -> line.startsWith("WARNING: "));
  }

  @Test
  void underASecurityManager() throws Exception {
    assumeTrue(java("-Djava.security.manager=allow", "-version").finish() == 0, "This JDK has no security manager.");
    assertProfiledInSilence(java("-Djava.security.manager=allow", AGENT, "-cp", Jvm.CLASS_PATH, "shop.Confined", "guarded"));
  }

  @Test
  void withMoreThreadsThanDescriptors() throws Exception {
    List<String> limited = new ArrayList<>(List.of("sh", "-c", "ulimit -n 256 && exec \"$@\"", "sh"));
    limited.addAll(javaCommand(AGENT, "-cp", Jvm.CLASS_PATH, "shop.Confined", "300"));
    Jvm jvm = start(new ProcessBuilder(limited));
    assertProfiledInSilence(jvm);
    assertThat(jvm.entries(RunStart.class)).extracting(RunStart::backend).containsExactly("timer");
  }
}
