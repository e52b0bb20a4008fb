package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Entry;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.RunEnd;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a JVM ends, its finished experiments stay readable. */
class SurvivalIT extends OnEachJdk {
  private static final int KILLS = Integer.getInteger("whatif.kills", 4);

  private Jvm clerk(String ending) throws Exception {
    return java("-Xmx48m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", Jvm.agent(CLERK),
        "-cp", Jvm.CLASS_PATH, "shop.Clerk", ending);
  }

  /** The hoarder ends with 3 if its own thread runs out of memory, and with 4 if it hears of another that did. */
  @ParameterizedTest
  @CsvSource({"halt, 9", "hoard, 3"})
  void aSuddenEnd(String ending, int status) throws Exception {
    Jvm jvm = clerk(ending).awaitDelays(2);
    List<Entry> before = jvm.entries();
    assertThat(jvm.finish()).as(jvm::toString).isEqualTo(status);
    assertThat(jvm.entries()).containsSequence(before);
    // The JDK itself prints this under any agent, if a class happens to load while the heap is full.
    String fromJdk = "*** java.lang.instrument ASSERTION FAILED ***: \"!errorOutstanding\" with message can't create ";
    assertThat(jvm.err().lines().filter(line -> !(ending.equals("hoard") && line.startsWith(fromJdk))))
        .hasSizeLessThan(2).allMatch(line -> line.startsWith("whatif: "));
  }

  /** Two runs at a time share one file. One is killed at any moment of its start, the other amid its experiments. */
  @Test
  void killsAtRandomMoments() throws Exception {
    Random random = new Random(1);
    for (int kills = 0; kills < KILLS; kills += 2) {
      Jvm early = clerk("");
      Jvm late = clerk("");
      Thread.sleep(random.nextInt(3000));
      kill(early);
      late.await("an experiment", () -> hasExperimented(late));
      Thread.sleep(random.nextInt(200));
      kill(late);
    }
    Jvm one = clerk("");
    Jvm other = clerk("");
    one.await("experiments of both", () -> hasExperimented(one) && hasExperimented(other));
    assertThat(List.of(one.finish(), other.finish())).containsOnly(0);
    assertThat(one.err() + other.err()).isEmpty();
    assertThat(one.entries(RunEnd.class)).hasSize(2);
    assertThat(one.entries(Experiment.class).stream().map(Experiment::run).distinct()).hasSizeGreaterThanOrEqualTo(KILLS / 2 + 2);
  }

  private static boolean hasExperimented(Jvm jvm) throws Exception {
    String pid = "-" + jvm.process.pid() + "-";
    return jvm.entries(Experiment.class).stream().anyMatch(experiment -> experiment.run().contains(pid));
  }

  private static void kill(Jvm jvm) throws Exception {
    List<Entry> before = jvm.entries();
    jvm.close();
    assertThat(jvm.process.exitValue()).isEqualTo(128 + 9);
    assertThat(jvm.entries().subList(0, before.size())).isEqualTo(before);
  }
}
