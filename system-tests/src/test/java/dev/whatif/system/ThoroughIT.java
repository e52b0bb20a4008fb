package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Experiment;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Needs the Maven profile {@code thorough}. */
@Tag("thorough")
class ThoroughIT extends OnEachJdk {
  private static final String TEST_CLASS_PATH = System.getProperty("java.class.path");
  /** The whole class takes minutes, and some of its tests put upper bounds on real time, which pauses stretch. */
  private static final List<String> THREADED = List.of("BorrowObjectFairness", "ClearReuseCapacity", "ClearUnblocksWaiters",
      "ConcurrentInvalidate", "InvalidateFreesCapacity", "InvalidateFreesCapacityForOtherKeys", "InvalidateWaiting",
      "ValidateOnCreateFailure", "ValidationFailureOnReturnFreesCapacity", "WhenExhaustedBlockClosePool");

  @Test
  void commonsPoolPassesItsOwnTestsUnderDelays() throws Exception {
    Jvm plain = suite("-Dunprofiled");
    Jvm profiled = suite(Jvm.agent("progress=Suite#pace,target=Suite#pace,scope=org.apache.commons.pool2,scope=shop"));
    assertThat(List.of(plain.exitStatus(600), profiled.exitStatus(600))).containsOnly(0);
    List<String> outcomes = outcomes(plain);
    List<Experiment> experiments = profiled.entries(Experiment.class);
    long passed = outcomes.stream().filter(line -> line.contains("SUCCESSFUL")).count();
    System.out.printf("%d of %d tests pass; %d experiments delayed them by %.1f s%n", passed, outcomes.size(),
        Jvm.delayed(experiments), experiments.stream().mapToLong(Jvm::delay).sum() / 1e9);
    assertThat(passed).isGreaterThan(70);
    assertThat(Jvm.delayed(experiments)).isGreaterThan(10);
    assertThat(outcomes(profiled)).as("without the agent: %s%nwith it: %s", plain.err(), profiled.err())
        .containsExactlyElementsOf(outcomes);
  }

  private Jvm suite(String option) throws Exception {
    String impl = "org.apache.commons.pool2.impl.";
    List<String> command = javaCommand(option, "-cp", TEST_CLASS_PATH, "shop.Suite", impl + "TestLinkedBlockingDeque",
        impl + "TestAbandonedObjectPool", impl + "TestSoftReferenceObjectPool");
    THREADED.forEach(method -> command.add(impl + "TestGenericKeyedObjectPool#test" + method));
    return start(new ProcessBuilder(command));
  }

  private static List<String> outcomes(Jvm jvm) throws Exception {
    return jvm.out().lines().filter(line -> line.startsWith("outcome ")).toList();
  }

  @Test
  void theLedgerSurvivesJcstress() throws Exception {
    Jvm jvm = java("-cp", TEST_CLASS_PATH, "org.openjdk.jcstress.Main", "-t", "dev.whatif.speedup", "-m", "quick", "-sc", "false",
        "-af", "NONE", "-strideSize", "64", "-strideCount", "4", "-v",
        "-jvmArgs", "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
    int status = jvm.exitStatus(900);
    String results = jvm.out().substring(Math.max(0, jvm.out().lastIndexOf("RUN RESULTS")));
    System.out.println(results);
    assertThat(status).as(jvm.err()).isZero();
    assertThat(results).contains("Failed tests: No matches", "Error tests: No matches", "All remaining tests: 5 matching");
  }
}
