package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProbesTest {
  private static final String FIXTURES = WovenProgram.FIXTURES;

  private static Target line(String method, String comment) {
    return new Target(FIXTURES, method, WovenProgram.line(comment));
  }

  private static List<String> events(String method, Target target, Target... callbacks) {
    WovenProgram program = new WovenProgram("");
    program.weaver.probe(Map.of(target, Set.of(callbacks)));
    return program.run(FIXTURES, method, program.weaver.idOf(target));
  }

  private static List<String> steps(String method, Target target, Target... callbacks) {
    return events(method, target, callbacks).stream().filter(event -> !Trace.PROBE_HOOKS.contains(event)).toList();
  }

  @Test
  void aLineHoldsCodeOutOfScopeButNotCalleesInScope() {
    assertThat(steps("lines", line("lines", "mixed"))).containsExactly("a", "[b]", "callee", "[inherited]", "[c]", "d");
  }

  @Test
  void theReceiverDecidesWhetherACallOfAnInterfaceInScopeLeavesTheScope() {
    assertThat(steps("callsStores", line("callsStores", "stores")))
        .containsExactly("[find 7x]", "[size]", "[sum]", "next", "own 7x", "[inherited]", "[sum]", "next");
    assertThat(steps("callsDefault", line("callsDefault", "default"))).containsExactly("default");
    assertThat(steps("callsFailingProxy", line("callsFailingProxy", "failing proxy"))).containsExactly("[handle]", "threw");
  }

  @Test
  void aMethodHoldsAllItsLines() {
    assertThat(steps("lines", new Target(FIXTURES, "lines", 0)))
        .containsExactly("[a]", "[b]", "callee", "[inherited]", "[c]", "[d]");
  }

  @Test
  void anExceptionLeavesTheTarget() {
    assertThat(steps("throwing", line("throwing", "caught"))).containsExactly("handler", "threw");
    assertThat(steps("throwing", line("throwing", "uncaught"))).containsExactly("handler", "threw");
    assertThat(steps("throwing", new Target(FIXTURES, "throwing", 0))).containsExactly("[handler]", "threw");
  }

  @Test
  void aLoopOnOneLineIsEnteredOnce() {
    assertThat(events("oneLineLoop", line("oneLineLoop", "loop")))
        .containsExactly("a", "enter", "[turn]", "[turn]", "[turn]", "exit", "b");
  }

  @Test
  void aLineMayStartWithNew() {
    assertThat(steps("creates", line("creates", "new"))).containsExactly("a", "[b]", "x");
  }

  @Test
  void constructorsAreProbedBeforeAndAfterTheirFirstCall() {
    assertThat(steps("constructs", new Target(FIXTURES + "$Built", "<init>", 0)))
        .containsExactly("[argument]", "[body]", "threw");
  }

  @Test
  void aCallbackSuspendsTheTarget() {
    assertThat(steps("callsBack", line("callsBack", "calls back"), new Target(FIXTURES, "inScope", 0)))
        .containsExactly("[before]", "callee", "[after]");
  }

  @Test
  void aNamedLineInALambdaIsProbedAtLoadInEitherMode() {
    WovenProgram program = new WovenProgram("mode=method,target=Fixtures.java:" + WovenProgram.line("in lambda"), name -> false);
    assertThat(program.runArmed(FIXTURES, "lambda")).containsExactly("before", "a", "enter", "[b]", "exit", "after");
    Probe probe = program.weaver.probes().get(0);
    assertThat(program.weaver.probes()).containsExactly(new Probe(probe.id(), probe.target(), "Fixtures.java", true, true));
    assertThat(probe.target().method()).startsWith("lambda$lambda$");
    assertThat(program.weaver.isNamed(probe.target())).isTrue();
    assertThat(program.weaver.isNamed(line("lines", "mixed"))).isFalse();
  }

  @Test
  void aNamedMethodMayBeOneOverload() {
    assertThat(new WovenProgram("target=@#add(String)").runArmed(FIXTURES, "overloads"))
        .containsExactly("int", "int", "enter", "[text]", "exit");
  }

  @Test
  void longLivedLoopsAreProbedAtLoad() {
    WovenProgram lines = new WovenProgram("");
    int id = lines.weaver.idOf(line("serve", "serve"));
    assertThat(lines.run(FIXTURES, "serve", id)).contains("[work]", "callee");
    lines.weaver.probe(Map.of());
    assertThat(lines.weaver.probes()).filteredOn(probe -> probe.target().method().equals("serve"))
        .containsExactly(new Probe(id, line("serve", "serve"), "Fixtures.java", false, true));

    WovenProgram methods = new WovenProgram("mode=method");
    methods.run("serve");
    assertThat(methods.weaver.probes()).extracting(Probe::target)
        .containsExactlyInAnyOrder(
            new Target(FIXTURES, "serve", 0), new Target(FIXTURES, "inScope", 0), new Target(FIXTURES, "armsWhileLooping", 0));
  }

  @Test
  void whatAnEndlessLoopCallsInItsOwnClassNeedsNoSecondTransformation() {
    WovenProgram program = new WovenProgram("");
    program.run("serve");
    Target callee = program.weaver.probes().stream().map(Probe::target).filter(target -> target.method().equals("inScope"))
        .findFirst().orElseThrow();
    program.weaver.probe(Map.of(callee, Set.of()));
    assertThat(program.batches).isEmpty();
    assertThat(program.run(FIXTURES, "serve", program.weaver.idOf(callee))).contains("work", "[callee]");
  }

  @Test
  void aProbeThatIsArmedDuringALongLivedLoopIsEnteredOnTheNextTurn() {
    WovenProgram program = new WovenProgram("target=@#armsWhileLooping");
    Trace.probeToArm = program.firstProbe(FIXTURES);
    assertThat(program.run("armsWhileLooping")).containsSubsequence("turn", "[turn]");
  }

  @Test
  void retransformsOnlyClassesThatChange() {
    WovenProgram program = new WovenProgram("");
    program.run("constructs");
    Target line = line("lines", "mixed");
    Target constructor = new Target(FIXTURES + "$Built", "<init>", 0);
    program.weaver.probe(Map.of(line, Set.of(), constructor, Set.of()));
    program.weaver.probe(Map.of(line, Set.of(), constructor, Set.of()));
    program.weaver.probe(Map.of(line, Set.of()));
    assertThat(program.batches).containsExactly(List.of(FIXTURES, FIXTURES + "$Built"), List.of(FIXTURES + "$Built"));
    assertThat(program.weaver.probes()).extracting(Probe::target).contains(line).doesNotContain(constructor);
  }

  @Test
  void aClassThatTheJvmRefusesDoesNotSpoilItsBatch() {
    WovenProgram program = new WovenProgram("");
    program.run("constructs");
    program.refusedByJvm.add(FIXTURES + "$Built");
    Target line = line("lines", "mixed");
    Target constructor = new Target(FIXTURES + "$Built", "<init>", 0);
    program.weaver.probe(Map.of(line, Set.of(), constructor, Set.of()));
    assertThat(program.weaver.probes()).extracting(Probe::target).contains(line).doesNotContain(constructor);
    assertThat(program.weaver.problems()).singleElement().asString().contains("$Built was left as it was", "refused");
  }
}
