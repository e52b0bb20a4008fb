package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Survey;
import org.junit.jupiter.api.Test;

class AttachIT extends WithCommands {
  @Test
  void ranksARunningProgramAndLeavesNothingHoweverTheCommandEnds() throws Exception {
    Jvm kiosk = kiosk("-Dcheck=true");
    Jvm first = whatif("attach", kiosk, "--mode method --max-slowdown 100");
    first.await("experiments on both targets", () -> experimentsOn(first, "fetch") >= 4 && experimentsOn(first, "sweep") >= 2);
    assertThat(refusal("attach", kiosk, "")).contains("already profiling");
    signal(first, "TERM");
    assertThat(first.finish()).as(first::toString).isZero();
    assertThat(first.err()).contains("Detached");
    assertThat(first.out()).contains("sale: throughput").containsPattern("Out of reach.*shop.Kiosk#main")
        .doesNotContainPattern("Out of reach.*#(sell|fetch|sweep)").containsPattern("for the monitors in .*shop.Kiosk#main");
    Opportunity best = resultOf(first).points().get(0).opportunities().get(0);
    assertThat(best.target().toString()).isIn("shop.Kiosk#fetch", "region:/sale");

    long before = experimentsOn(first, "fetch");
    Jvm second = whatif("attach", kiosk, "--target Kiosk#fetch");
    second.await("an experiment of the second attach", () -> experimentsOn(second, "fetch") > before);
    assertThat(output("control", kiosk, "get max-slowdown")).isEqualTo("5\n");
    second.close();
    kiosk.await("the agent to leave by itself", () -> output("status", kiosk, "").contains("finished"));
    assertThat(kiosk.entries(RunEnd.class)).hasSize(2);

    String jcmd = home + "/bin/jcmd";
    String pid = Long.toString(kiosk.process.pid());
    assertThat(tool(jcmd, pid, "Thread.print")).contains("\"sweeper\"").doesNotContain("\"whatif-");
    assertThat(tool(jcmd, pid, "GC.class_histogram")).containsPattern(": +1 +\\d+ +dev.whatif.agent.PrivateLoader")
        .doesNotContainPattern("lifecycle.Session\\s");
    assertThat(kiosk.finish()).isZero();
    assertThat(kiosk.out()).isEqualTo("open\nhooks 0 of 1\nOwnLogManager, 0 servers, recorder false\n");
    assertThat(kiosk.err()).doesNotContain("whatif:", "Exception");
    assertThat(temporary()).isEmptyDirectory();
  }

  @Test
  void givesNoVerdictWhenThreadsQueueForAMonitorThatItCannotSee() throws Exception {
    Jvm booth = java("-cp", Jvm.CLASS_PATH, "shop.Booth");
    booth.await("the booth to open", () -> booth.out().contains("open"));
    Jvm attach = whatif("attach", booth, "--mode method --speedups 25");
    assertThat(attach.finish()).as(attach::toString).isEqualTo(1);
    assertThat(attach.err()).contains("Detached", "keep waiting for a monitor in shop.Booth#work");
    assertThat(attach.out()).contains("The agent stopped early");
    assertThat(resultOf(attach).points()).flatMap(Point::opportunities).noneMatch(each -> each.verdict() == Verdict.GAIN);
    assertThat(booth.finish()).isZero();
  }

  @Test
  void onlySurveysAndEndsOnTimeOrWithTheProgram() throws Exception {
    Jvm kiosk = kiosk();
    Jvm attach = whatif("attach", kiosk, "--survey-only --mode method --duration 1h");
    attach.await("a survey", () -> attach.entries(Survey.class).stream().anyMatch(survey -> !survey.shares().isEmpty()));
    assertThat(output("control", kiosk, "get delay-inserted experiments")).isEqualTo("0\n0\n");
    output("control", kiosk, "stop");
    assertThat(attach.finish()).as(attach::toString).isZero();
    assertThat(attach.out()).contains("Ordinary profile", "shop.Kiosk#fetch", "--survey-only ran no experiments");
    assertThat(output("attach", kiosk, "--duration 1ms")).contains("shop.Kiosk");

    Jvm last = whatif("attach", kiosk, "--survey-only");
    last.await("its run", () -> last.entries(RunStart.class).size() == 3);
    assertThat(kiosk.finish()).isZero();
    assertThat(last.finish()).as(last::toString).isZero();
    assertThat(kiosk.entries(RunEnd.class)).hasSize(3);
    assertThat(kiosk.entries(Experiment.class)).isEmpty();
    assertThat(kiosk.err()).doesNotContain("whatif:", "Exception");
  }

  @Test
  void signalsNothingButAJvmThatListens() throws Exception {
    Jvm shell = start(new ProcessBuilder("sh", "-c", "trap 'echo signalled' QUIT; echo ready; read line; exit 0"));
    shell.await("the trap", () -> shell.out().contains("ready"));
    assertThat(refusal("attach", shell, "")).contains("is not a JVM");
    assertThat(refusal("status", shell, "")).contains("has no agent");
    assertThat(shell.finish()).isZero();
    assertThat(shell.out()).isEqualTo("ready\n");
    assertThat(refusal("attach", shell, "")).contains("no process");

    Jvm closed = kiosk("-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
    assertThat(refusal("attach", closed, "")).contains("DisableAttachMechanism");
    assertThat(closed.finish()).isZero();
    assertThat(closed.out()).as("a signal would have brought a thread dump").isEqualTo("open\n");
    assertThat(folder.resolve(Jvm.PROFILE)).doesNotExist();
  }

  private static Result resultOf(Jvm jvm) throws Exception {
    Analysis analysis = new Analysis();
    jvm.entries().forEach(analysis::add);
    return analysis.result();
  }

  private static long experimentsOn(Jvm jvm, String method) throws Exception {
    return jvm.entries(Experiment.class).stream()
        .filter(it -> it.target() != null && it.target().method().equals(method)).count();
  }
}
