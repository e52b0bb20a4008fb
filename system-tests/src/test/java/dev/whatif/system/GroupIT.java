package dev.whatif.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Experiment;
import dev.whatif.profile.Note;
import dev.whatif.profile.ProfileReader;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunEnd;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Window;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several JVMs that are profiled as one program. */
class GroupIT extends WithCommands {
  private static final String BRANCH = "shop.group.Branch";
  private static final String SERVE = "progress=Branch#serve,target=Branch#serve";
  private static final String QUICK = "backend=timer,speedups=75,seed=1,";

  private final String group = "test-" + ProcessHandle.current().pid() + "-" + System.nanoTime();

  private Jvm member(String label, String options, String... program) throws IOException {
    return jvm(label, "group=" + group + "," + options, program);
  }

  private Jvm jvm(String label, String options, String... program) throws IOException {
    List<String> words = new ArrayList<>(
        List.of("-XX:TieredStopAtLevel=1", "-Dwhatif.process=" + label, Jvm.agent(QUICK + options), "-cp", Jvm.CLASS_PATH));
    words.addAll(List.of(program));
    return java(words.toArray(new String[0]));
  }

  private List<Path> groupFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("/dev/shm"))) {
      return files.filter(file -> file.toString().endsWith(group + ".group")).toList();
    }
  }

  @AfterEach
  void leaveNoFile() throws IOException {
    leaveNoProcess();
    for (Path file : groupFiles()) {
      Files.delete(file);
    }
  }

  /** The experiments with delays on the targets of the processes whose labels begin so. */
  private static List<Experiment> of(String label, Jvm any) throws IOException {
    return any.entries(Experiment.class).stream()
        .filter(it -> it.target() != null && it.target().process().startsWith(label) && Jvm.delay(it) > 0).toList();
  }

  private static void awaitMore(int experiments, String label, Jvm watcher) throws Exception {
    int wanted = of(label, watcher).size() + experiments;
    watcher.await(wanted + " experiments in " + label, () -> of(label, watcher).size() >= wanted);
  }

  private static double medianGain(List<Experiment> experiments) {
    double[] gains = experiments.stream().mapToDouble(it -> 1 - cost(it, false) / cost(it, true)).sorted().toArray();
    return gains[gains.length / 2];
  }

  private static double cost(Experiment experiment, boolean baseline) {
    Window window = experiment.windows().stream().filter(it -> it.isBaseline() == baseline).findFirst().orElseThrow();
    Reading reading = window.readings().get(0);
    return (reading.nanos() - reading.delayNanos()) / (double) reading.count();
  }

  private Result report() throws IOException {
    Analysis analysis = new Analysis();
    ProfileReader.read(folder.resolve(Jvm.PROFILE), analysis::add);
    return analysis.result();
  }

  private static void order(Jvm branch, String signal) throws Exception {
    long before = branch.out().lines().count();
    branch.process.getOutputStream().write((signal + "\n").getBytes(StandardCharsets.UTF_8));
    branch.process.getOutputStream().flush();
    branch.await("the signal", () -> branch.out().lines().count() > before);
  }

  /** The truth is 0.7. A client that took the server for the outside world would wait longer by the delay, and see none. */
  @ParameterizedTest
  @ValueSource(strings = {"http", "unix"})
  void aTargetInTheServerIsJudgedByAPointInTheClient(String transport) throws Exception {
    String options = "progress=Counter#ask,latency=Counter#ask,target=Counter#answer";
    Jvm server = member("server", options, "shop.group.Counter", transport);
    server.await("its address", () -> server.out().endsWith("\n"));
    Jvm client = member("client", options.replace(",target=Counter#answer", ""), "shop.group.Counter", server.out().strip());
    awaitMore(5, "server", client);
    assertThat(client.finish()).isZero();
    assertThat(medianGain(of("server", client))).isGreaterThan(0.4);
    assertThat(of("server", client).stream().flatMap(it -> it.windows().stream()).flatMap(it -> it.readings().stream()))
        .anyMatch(reading -> reading.latencies().size() > 1);
    assertThat(server.err() + client.err()).isEmpty();
  }

  /** The truth is 0, and a generator that was not paused would show 0.75. */
  @Test
  void aLoadGeneratorWithNoScopeIsPausedAndOneProfileResults() throws Exception {
    Jvm idle = member("idle", "progress=shop.Clerk#serve,progress=Typo#serve,target=Branch#serve", BRANCH);
    idle.await("its start", () -> !idle.entries().isEmpty());
    assertThat(groupFiles()).singleElement()
        .satisfies(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo("rw-------"));
    Jvm load = member("load", "progress=shop.Clerk#serve,scope=com.acme,output=elsewhere.jsonl", "shop.Clerk");
    awaitMore(7, "idle", idle);
    assertThat(List.of(load.finish(), idle.finish())).containsOnly(0);
    assertThat(medianGain(of("idle", idle))).isLessThan(0.4);
    assertThat(report().runs()).hasSize(2).allMatch(run -> run.program().equals("the group " + group));
    assertThat(idle.entries(RunEnd.class)).hasSize(2);
    assertThat(report().notes()).anyMatch(note -> note.startsWith("In idle: Typo#serve matches nothing"))
        .noneMatch(note -> note.contains("Clerk#serve") || note.contains("left out") || note.contains("too short"));
    assertThat(folder.resolve("elsewhere.jsonl")).content().contains("holds only the part of load");
    assertThat(groupFiles()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"STOP", "LOCK"})
  void aLeaderThatHangsInItsTargetIsReplacedAndCanComeBack(String how) throws Exception {
    Jvm victim = member("victim", SERVE, BRANCH);
    Jvm other = member("other", SERVE, BRANCH);
    awaitMore(1, "victim", other);
    order(victim, how);
    victim.await("its stop", () -> Files.readString(Path.of("/proc/" + victim.process.pid() + "/stat")).contains(") T "));
    long stopped = System.nanoTime();
    List<Experiment> before = of("victim", other);
    awaitMore(4, "other", other);
    long hung = System.nanoTime() - stopped;
    signal(victim, "CONT");
    awaitMore(1, "victim", other);
    assertThat(of("victim", other).get(before.size()).atNanos() - before.get(before.size() - 1).atNanos())
        .as("the next experiment that is recorded began after the hang").isGreaterThan(hung);
    assertThat(List.of(victim.finish(), other.finish())).containsOnly(0);
    assertThat(victim.err() + other.err()).isEmpty();
    assertThat(report().points().get(0).opportunities()).extracting(it -> it.target().process().replaceFirst("@.*", ""))
        .as("one method in two processes").containsExactlyInAnyOrder("victim", "other");
  }

  @Test
  void membersComeLateHangAndAreKilledAndTheNameIsUsedAgain() throws Exception {
    Jvm leader = member("leader", SERVE, BRANCH);
    awaitMore(1, "leader", leader);
    Jvm late = member("late", SERVE, BRANCH);
    Jvm follower = member("follower", "scope=com.acme", "shop.Clerk");
    awaitMore(1, "late@", leader);
    leader.await("three members", () -> leader.entries(RunStart.class).stream().map(RunStart::run).distinct().count() == 3);

    signal(follower, "STOP");
    awaitMore(2, "late@", leader);
    follower.close();
    order(leader, "KILL");
    assertThat(leader.exitStatus(TimeUnit.MINUTES.toSeconds(1))).isEqualTo(137);
    awaitMore(2, "late@", late);
    assertThat(late.err()).isEmpty();
    assertThat(report().runs()).hasSize(3);

    late.close();
    assertThat(groupFiles()).as("stale").hasSize(1);
    Jvm next = member("next", SERVE, BRANCH);
    awaitMore(1, "next", next);
    assertThat(next.finish()).isZero();
    assertThat(report().points().get(0).opportunities()).extracting(it -> it.target().process()).containsExactly("next");
    assertThat(groupFiles()).isEmpty();
  }

  @Test
  void aJvmThatIsAloneLoadsNoGroupAndKeepsItsExperimentsWhenAnotherComes() throws Exception {
    String meet = "group=@" + Files.createDirectory(folder.resolve("meet")) + "," + SERVE;
    Jvm earlier = jvm("earlier", meet, BRANCH);
    awaitMore(1, "", earlier);
    assertThat(earlier.finish()).isZero();

    Jvm first = jvm("first", meet, "-Xlog:class+load:file=classes.txt", BRANCH);
    awaitMore(3, "", first);
    assertThat(of("", first)).allMatch(it -> it.target().process().isEmpty());
    assertThat(report().runs()).extracting(RunStart::program).containsExactly(BRANCH, BRANCH);
    assertThat(Files.readAllLines(folder.resolve("classes.txt"))).filteredOn(line -> line.contains(" dev.whatif."))
        .filteredOn(line -> line.matches(".*(internal\\.group\\.|\\.Group[A-Z]|\\.Peers).*"))
        .isNotEmpty().allMatch(line -> line.contains(".Company"));
    List<Experiment> alone = of("", first);

    Jvm second = jvm("second", meet, BRANCH);
    awaitMore(1, "second", second);
    assertThat(List.of(first.finish(), second.finish())).containsOnly(0);
    assertThat(of("first", first)).extracting(Experiment::windows).contains(alone.get(alone.size() - 1).windows());
    assertThat(report().runs()).extracting(RunStart::program).containsExactly("a group of JVMs", "a group of JVMs");
    assertThat(first.entries(Note.class)).as("but for a busy machine").allMatch(note -> note.text().contains("for the cores"));
  }

  @Test
  void pausedJvmsOfOneCommandFormTheirGroupOnlyOnceTheyAreResumed() throws Exception {
    String meet = "paused,group=@" + Files.createDirectory(folder.resolve("meet")) + "," + SERVE;
    List<Jvm> both = List.of(jvm("first", meet, BRANCH), jvm("second", meet, BRANCH));
    Jvm any = both.get(0).await("both starts", () -> both.get(0).entries(RunStart.class).size() >= 2);
    for (Jvm jvm : both) {
      jvm.await("the end of its start", () -> !output("control", jvm, "get state").contains("starting"));
      assertThat(output("control", jvm, "get state")).contains("paused");
    }
    assertThat(any.entries(Experiment.class)).isEmpty();
    for (Jvm jvm : both) {
      output("control", jvm, "set paused=false");
    }
    awaitMore(1, "first", any);
    awaitMore(1, "second", any);
  }

  @Test
  void theJvmsOfOneCommandFormAGroupWithoutBeingTold() throws Exception {
    String branch = "sleep 600 | " + home + "/bin/java -XX:TieredStopAtLevel=1 -cp " + Jvm.CLASS_PATH + " " + BRANCH;
    Jvm whatif = start(new ProcessBuilder(javaCommand("-jar", Jvm.AGENT_JAR.resolveSibling("whatif.jar").toString(), "run",
        "--progress", "Branch#serve", "--target", "Branch#serve", "--backend", "timer", "--", "sh", "-c",
        branch + " & " + branch + "; wait")));
    whatif.await("experiments in both", () -> of("Branch", whatif).stream().map(Experiment::target).distinct().count() == 2);
    List<ProcessHandle> all = whatif.process.descendants().toList();
    all.stream().filter(it -> it.info().command().orElse("").endsWith("sleep")).forEach(ProcessHandle::destroy);
    assertThat(whatif.exitStatus(TimeUnit.MINUTES.toSeconds(1))).isZero();
    assertThat(whatif.err()).contains("a group of JVMs", "[Branch] ", "[Branch-2").doesNotContain("left out");
    assertThat(temporary()).isEmptyDirectory();
  }
}
