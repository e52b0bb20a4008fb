package dev.whatif.runtime.internal.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Mode;
import dev.whatif.runtime.internal.program.Program;
import dev.whatif.runtime.internal.program.Scope;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnscopedWorkTest {
  private static final long MILLISECOND = 1_000_000;
  private static final Frame THREAD = new Frame("java.lang.Thread", "run", 1);
  private static final Frame MATCH = new Frame("java.util.regex.Matcher", "find", 2);
  private static final Frame LOOP = new Frame("org.logs.Worker", "run", 3);
  private static final Frame FORMAT = new Frame("org.logs.text.Layout", "format", 4);
  private static final Frame SERVE = new Frame("com.acme.Shop", "serve", 5);

  private UnscopedWork work;
  private Tally tally;

  private void start(List<String> include, List<String> exclude) {
    Scope scope = Scope.of(Program.detect().withMain("com.acme.Shop"), include, exclude);
    work = new UnscopedWork(scope);
    tally = new Tally(scope::contains, Map.of(), Mode.LINE);
    tally.leaveUnscopedTo(work);
  }

  private List<String> survey(long ownMillis, Frame... stackOfTheRest) {
    tally.addCpu(List.of(SERVE), ownMillis * MILLISECOND);
    tally.addCpu(List.of(stackOfTheRest), (1000 - ownMillis) * MILLISECOND);
    return tally.drain("r", 1).shares().stream().map(share -> share.target() + "=" + share.cpuNanos() / MILLISECOND).toList();
  }

  @Test
  void aLibrarysBusyThreadGivesTargetsAndTheScopeToAskFor() {
    start(List.of(), List.of());
    assertThat(survey(100, MATCH, FORMAT, LOOP, THREAD))
        .containsExactly("org.logs.text.Layout#format=900", "com.acme.Shop:5=100");
    assertThat(work.problems()).singleElement().asString().startsWith("90%").endsWith("--scope org.logs --scope com.acme.");
  }

  @Test
  void aSmallShareIsLeftAlone() {
    start(List.of(), List.of());
    assertThat(survey(800, MATCH, FORMAT, LOOP, THREAD)).containsExactly("com.acme.Shop:5=800");
    assertThat(work.problems()).isEmpty();
  }

  @Test
  void aScopeThatTheUserGaveIsKept() {
    start(List.of("com.acme"), List.of());
    assertThat(survey(100, MATCH, FORMAT, LOOP, THREAD)).containsExactly("com.acme.Shop:5=100");
    assertThat(work.problems()).singleElement().asString().contains("not ranked").endsWith("add --scope org.logs.");
  }

  @Test
  void whatTheUserExcludedIsNoTarget() {
    start(List.of(), List.of("org.logs"));
    assertThat(survey(100, MATCH, FORMAT, LOOP, THREAD)).containsExactly("com.acme.Shop:5=100");
  }

  @Test
  void theJdksOwnThreadsAreNamedAsSuch() {
    start(List.of(), List.of());
    assertThat(survey(100, MATCH, THREAD)).containsExactly("com.acme.Shop:5=100");
    assertThat(work.problems()).singleElement().asString().contains("90%", "JDK");
  }
}
