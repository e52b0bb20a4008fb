package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.RunStart;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever stops the agent ends in one line, and the program runs on. */
class FailingAloneIT extends OnEachJdk {
  private static void assertFailsAlone(Jvm jvm, String why) throws Exception {
    jvm.await("a message", () -> jvm.err().contains("\n"));
    assertThat(jvm.process.isAlive()).isTrue();
    assertThat(jvm.finish()).isZero();
    assertThat(jvm.out()).isEqualTo("closed\nthe shutdown hook ran\n");
    assertThat(jvm.err()).hasLineCount(1).startsWith("whatif: stopped profiling").contains(why).doesNotContain("Exception");
  }

  @ParameterizedTest
  @CsvSource({
    "output=/dev/full, -Dnothing, cannot write the profile: No space left on device",
    "output=missing/whatif.jsonl, -Dnothing, cannot write the profile: missing/whatif.jsonl (No such file",
    "output=letter.txt, -Dnothing, is not a whatif profile",
    "backend=perf, -Dos.arch=riscv64, the perf backend cannot work: it has no native library",
  })
  void atTheStart(String option, String property, String why) throws Exception {
    Files.writeString(folder.resolve("letter.txt"), "Dear all");
    assertFailsAlone(java(property, Jvm.agent(CLERK + "," + option), "-cp", Jvm.CLASS_PATH, "shop.Clerk"), why);
    assertThat(folder.resolve("letter.txt")).hasContent("Dear all");
  }

  @Test
  void aDiskThatFillsUpLosesNoFinishedExperimentAndALaterRunAddsToThem() throws Exception {
    List<String> limited = new ArrayList<>(List.of("sh", "-c", "ulimit -f 6 && exec \"$@\"", "sh"));
    limited.addAll(javaCommand("-XX:-UsePerfData", Jvm.agent(CLERK), "-cp", Jvm.CLASS_PATH, "shop.Clerk"));
    Jvm first = start(new ProcessBuilder(limited));
    assertFailsAlone(first, "cannot write the profile: File too large");
    List<Experiment> finished = first.entries(Experiment.class);
    assertThat(finished).isNotEmpty();
    assertThat(temporary()).isEmptyDirectory();

    Jvm later = java("-Dos.arch=riscv64", Jvm.agent(CLERK), "-cp", Jvm.CLASS_PATH, "shop.Clerk");
    later.await("another experiment", () -> later.entries(Experiment.class).size() > finished.size());
    assertThat(later.finish()).isZero();
    assertThat(later.entries(Experiment.class)).containsSequence(finished);
    assertThat(later.entries(RunStart.class)).extracting(RunStart::backend).containsExactly("timer", "timer");
    assertThat(later.entries(Note.class)).anyMatch(note -> note.text().startsWith("The timer backend was used, since"));
  }
}
