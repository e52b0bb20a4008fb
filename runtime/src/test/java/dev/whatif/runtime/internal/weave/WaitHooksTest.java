package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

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
