package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PointsTest {
  private static String line(String comment) {
    return "@:" + WovenProgram.line(comment);
  }

  private static List<String> run(String options, String method) {
    return new WovenProgram(options).run(method);
  }

  private static String problem(String options) throws ClassNotFoundException {
    WovenProgram program = new WovenProgram(options);
    for (String suffix : List.of("", "$Names", "$Service")) {
      program.loadClass(WovenProgram.FIXTURES + suffix);
    }
    assertThat(program.weaver.problems()).hasSize(1);
    return program.weaver.problems().get(0);
  }

  @Test
  void anOverloadThatDelegatesCountsOnce() {
    assertThat(run("progress=@#add", "overloads")).containsExactly("int", "visit:1", "int", "visit:1", "text", "visit:1");
    assertThat(run("progress=@#add()", "overloads")).containsExactly("int", "visit:1", "int", "text");
  }

  @Test
  void aChainOfConstructorsCountsOnceAndAThrowNever() {
    assertThat(run("progress=@$Built#<init>", "constructs")).containsExactly("argument", "body", "visit:1", "threw");
    assertThat(run("latency=@$Built#<init>", "constructs"))
        .containsExactly("argument", "beginCall", "body", "endCall:1", "threw");
  }

  @Test
  void aCallThatThrowsIsAbandoned() {
    assertThat(run("latency=@#throwing", "throwing")).containsExactly("beginCall", "handler", "abandonCall", "threw");
  }

  @Test
  void aLineCountsOnceForEachExecution() {
    assertThat(run("progress=" + line("for"), "statements")).containsExactly("visit:1", "x", "y", "z", "x", "z");
    assertThat(run("progress=" + line("first of two"), "statements")).containsExactly("x", "y", "visit:1", "z", "x", "z");
    assertThat(run("progress=" + line("finally"), "statements")).containsExactly("x", "y", "z", "visit:1", "x", "z", "visit:1");
    assertThat(run("progress=" + line("loop"), "oneLineLoop")).containsExactly("a", "visit:1", "turn", "turn", "turn", "b");
    assertThat(run("progress=" + line("for each"), "oneLineLambda")).containsExactly("a", "b", "visit:1");
    assertThat(run("progress=" + line("in lambda"), "lambda")).containsExactly("before", "a", "b", "visit:1", "after");
  }

  @Test
  void aSpanRunsFromTheStartOfOneSpecToTheEndOfAnother() {
    assertThat(run("latency=" + line("first of two") + ".." + line("finally"), "statements"))
        .containsExactly("open:1", "x", "y", "z", "close:1", "open:1", "x", "z", "close:1");
    assertThat(run("latency=@#callsBack..@#inScope", "callsBack"))
        .containsExactly("open:1", "before", "callee", "close:1", "after");
  }

  @Test
  void pointsLieOutsideProbes() {
    String spec = line("calls back");
    WovenProgram program = new WovenProgram("latency=@#callsBack,progress=" + spec + ",target=" + spec);
    assertThat(program.runArmed(WovenProgram.FIXTURES, "callsBack"))
        .containsExactly("beginCall", "enter", "[before]", "[callee]", "[after]", "exit", "visit:1", "endCall:2");
  }

  @Test
  void annotationsAndTheApiReachTheHooks() {
    WovenProgram program = new WovenProgram("");
    assertThat(program.run("annotated")).containsExactly("beginCall", "visit:1", "endCall:3", "visit:direct");
    assertThat(program.points).containsExactly("got", "refused", WovenProgram.FIXTURES + "$Source#get");
  }

  @Test
  void saysWhyASpecMatchesNothing() throws ClassNotFoundException {
    assertThat(problem("progress=@z#add")).contains("no class named", "Did you mean " + WovenProgram.FIXTURES);
    assertThat(problem("progress=wrong.Fixtures#add")).contains("Did you mean " + WovenProgram.FIXTURES);
    assertThat(problem("progress=Fixture.java:3")).contains("no class from Fixture.java", "Did you mean Fixtures.java?");
    assertThat(problem("target=@#overload")).contains("no method overload", "Did you mean overloads?");
    assertThat(problem("latency=@#add(long)")).contains("add() and add(int) and add(java.lang.String)");
    assertThat(problem("progress=@$Service#handle")).contains("is abstract");
    assertThat(problem("progress=@$Names#size")).contains("Name it as " + Library.class.getName() + "#size.");
    int call = WovenProgram.line("calls back");
    assertThat(problem("progress=@:" + (call + 2))).contains("lines with code are " + (call + 1) + " and " + (call + 4));
  }
}
