package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;

class WaitHooksTest {
  private final WovenProgram program = new WovenProgram("");

  @Test
  void hooksBothEndsOfABlock() {
    assertThat(program.run("block")).containsExactly("sync", "monitorEntered", "held", "sync");
    assertThat(program.run("blockThatThrows")).containsExactly("sync", "monitorEntered", "threw");
  }

  @Test
  void hooksSynchronizedMethods() {
    assertThat(program.run("wholeMethod")).containsExactly("synchronizedEntered", "held", "sync");
  }

  @Test
  void hooksWaitAndNotify() {
    assertThat(program.run("waits"))
        .containsExactly("sync", "monitorEntered", "beforeObjectWait:1000000", "afterWait", "signal", "sync");
  }

  @Test
  void hooksSleepThroughSubclassesButNotNamesakes() {
    assertThat(program.run("sleeps"))
        .containsExactly("beforeSleep:1000000", "afterWait", "beforeSleep:5", "afterWait", "own sleep", "sync", "sync");
  }

  @Test
  void hooksASyncOfAFileAlsoWhenItFails() {
    assertThat(program.run("syncsNoFile")).containsExactly("beforeIo:6", "afterWait", "threw");
  }

  @Test
  void hooksVolatileAndAtomicWritesInScopeOnly() {
    assertThat(program.run("publishes")).containsExactly("sync", "sync");
    assertThat(new WovenProgram("", name -> false).run("publishes")).isEmpty();
  }

  @Test
  void hooksAVolatileFieldOfASuperclass() {
    assertThat(program.run("publishesInherited")).containsExactly("plain", "volatile", "sync");
  }

  @Test
  void hooksALibrarysQueueButNotNamesakes() {
    assertThat(new WovenProgram("", name -> false).run("handsOver")).containsExactly("sync", "letter", "no queue");
  }

  @Test
  void aWaitOnNullKeepsTheJvmsMessageAndReachesItsHandler() {
    assertThat(program.run("waitsOnNothing")).containsExactly("beforeObjectWait:2000000", "afterWait",
        "Cannot invoke \"Object.wait(long, int)\" because \"" + WovenProgram.FIXTURES + ".nothing\" is null");
  }

  @Test
  void aHookThatOverflowsTheStackDropsItsEvent() throws ReflectiveOperationException {
    Class<?> fixtures = program.loadClass(WovenProgram.FIXTURES);
    WhatifListener overflowing = (WhatifListener) Proxy.newProxyInstance(getClass().getClassLoader(),
        new Class<?>[] {WhatifListener.class}, (proxy, method, arguments) -> {
          throw new StackOverflowError();
        });
    assertThat(Trace.of(0, () -> {
      WhatifHooks.listener = overflowing;
      WhatifHooks.experimenting = overflowing;
      for (String method : List.of("cleansUp", "wholeMethod", "waits", "sleeps")) {
        fixtures.getMethod(method).invoke(null);
      }
      return null;
    })).containsExactly("work", "held", "own sleep");
  }

  @Test
  void hooksSpinLoopsButNotLoopsThatCompute() {
    assertThat(program.run("spins")).containsExactly("sync", "sync", "sum3");
  }

  @Test
  void leavesAloneWhatNeedsNothingAndItsOwnClasses() {
    byte[] plain = WovenProgram.classFile(Library.class.getName());
    assertThat(program.weave(Library.class.getName(), plain)).isSameAs(plain);
    byte[] locking = WovenProgram.classFile(WovenProgram.FIXTURES);
    assertThat(program.weaver.transform(Weaver.class.getClassLoader(), "a/B", null, null, locking)).isNull();
    assertThat(program.weaver.transform(null, "java/lang/ClassLoader", null, null, locking)).isNull();
  }
}
