package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ClassLoadingTest {
  static class Counter {
    private int count;

    synchronized void addUpTo(int limit) {
      for (int i = 0; i < limit; i++) {
        count += i;
      }
    }
  }

  static class Poller {
    private boolean running;

    void run() throws InterruptedException {
      while (running) {
        Thread.sleep(1);
      }
    }
  }

  private static boolean isWovenAtOnce(WovenProgram program, Class<?> type) {
    byte[] plain = WovenProgram.classFile(type.getName());
    program.weaver.postponeHooks();
    return program.weave(type.getName(), plain) != plain;
  }

  @Test
  void aLibraryClassGetsItsHooksAfterStartUpAndOnlyOnce() {
    WovenProgram program = new WovenProgram("", name -> false);
    assertThat(isWovenAtOnce(program, Counter.class)).isFalse();
    String name = Counter.class.getName();
    byte[] plain = WovenProgram.classFile(name);
    program.define(name, plain);
    program.weaver.hookLoadedClasses();
    program.weaver.hookLoadedClasses();
    assertThat(program.batches).containsExactly(List.of(name));
    assertThat(program.weave(name, plain)).isNotEqualTo(plain);
  }

  @Test
  void aLoopThatWaitsCannotBePostponed() {
    assertThat(isWovenAtOnce(new WovenProgram("", name -> false), Poller.class)).isTrue();
  }

  @Test
  void classesThatAreGoneAreForgottenButLoadedOnesAreNot() {
    WovenProgram program = new WovenProgram("", name -> name.contains("Poller"));
    String name = Poller.class.getName();
    byte[] poller = WovenProgram.classFile(name);
    program.define(name, poller);
    int probes = program.weaver.probes().size();
    for (int i = 0; i < 4 * Weaver.SWEEP_EVERY; i++) {
      program.weave("generated.Poller" + i, poller);
      program.weaver.forgetUnloadedClasses();
    }
    assertThat(program.weaver.probes()).hasSizeLessThan(probes * (2 * Weaver.SWEEP_EVERY + 1))
        .anyMatch(probe -> probe.target().className().equals(name));
  }

  @Test
  void theScopeAndProgressPointsCannotBePostponed() {
    assertThat(isWovenAtOnce(new WovenProgram("", name -> true), Counter.class)).isTrue();
    String point = "progress=" + Counter.class.getName() + "#addUpTo";
    assertThat(isWovenAtOnce(new WovenProgram(point, name -> false), Counter.class)).isTrue();
  }
}
