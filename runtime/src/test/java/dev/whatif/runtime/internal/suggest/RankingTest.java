package dev.whatif.runtime.internal.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.survey.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Ranks one made-up second of samples. A method without a class is the program's own. */
class RankingTest {
  private static final long MILLI = 1_000_000;

  private final MethodTimes times = new MethodTimes("app.Main"::equals);
  private Set<String> onDaemons = Set.of();

  private static Target method(String name) {
    Spec spec = Spec.parse(name.contains("#") ? name : "app.Main#" + name);
    return new Target(spec.className(), spec.method(), 0);
  }

  private void sample(long cpuMillis, long waitMillis, String... outermostFirst) {
    List<Frame> stack = new ArrayList<>();
    for (String name : outermostFirst) {
      stack.add(0, new Frame(method(name).className(), method(name).method(), 1));
    }
    times.add(stack, cpuMillis * MILLI, waitMillis * MILLI);
  }

  private List<Suggestion> rank(Map<String, Integer> rates) {
    List<Suggestion> steady = new ArrayList<>();
    rates.forEach((name, rate) -> {
      Target work = method(name);
      Scout.Prospect prospect = new Scout.Prospect(Spec.parse(work.className() + "#" + work.method()), work, null);
      steady.add(Suggestion.of(prospect, times.of(work), rate, 1000 * MILLI, times.cpuNanos(), onDaemons.contains(name)));
    });
    return Ranking.of(steady, times);
  }

  private List<String> order(Map<String, Integer> rates) {
    return rank(rates).stream().map(each -> each.work().method()).toList();
  }

  @Test
  void aSharedHelperComesAfterTheUnitsThatCallIt() {
    sample(800, 0, "main", "serve", "hash", "hash");
    sample(300, 0, "run", "index", "hash");
    assertThat(order(Map.of("serve", 100, "index", 50, "hash", 900))).containsExactly("serve", "index", "hash");
  }

  @Test
  void busierBackgroundWorkComesSecondAndIsDoubted() {
    sample(400, 0, "main", "serve");
    sample(1000, 0, "run", "compact");
    sample(900, 0, "java.util.TimerThread#run", "sweep");
    onDaemons = Set.of("compact");
    List<Suggestion> ranked = rank(Map.of("serve", 100, "compact", 100, "sweep", 100));
    assertThat(ranked).extracting(each -> each.work().method()).containsExactly("serve", "compact", "sweep");
    assertThat(ranked.get(1).evidence()).isEqualTo("100/s, 43% of the CPU time; but it runs on a daemon thread");
  }

  @Test
  void theWorkThatASpinningPollFindsBeatsThePoll() {
    sample(700, 0, "main", "poll");
    sample(300, 0, "main", "poll", "handle");
    assertThat(order(Map.of("poll", 50_000_000, "handle", 300))).containsExactly("handle", "poll");
  }

  @Test
  void anIdleProgramHasNothingConvincing() {
    sample(2, 990, "main", "poll");
    sample(30, 0, "run", "tidy");
    sample(1000, 0, "spin", "await", "java.lang.Thread#yield");
    assertThat(rank(Map.of("poll", 50, "tidy", 10, "await", 1000))).hasSize(3)
        .noneMatch(Suggestion::isConvincing).noneMatch(each -> each.doubts().isEmpty());
  }

  @Test
  void aNettyHandlerOfAnyProtocolBeatsABusierClient() {
    sample(200, 0, "io.netty.channel.SimpleChannelInboundHandler#channelRead", "channelRead0");
    sample(700, 0, "main", "send");
    assertThat(order(Map.of("channelRead0", 100, "send", 100))).containsExactly("channelRead0", "send");
  }

  @Test
  void whatALanguageSendsEachCallThroughIsNoUnitOfWork() {
    sample(900, 0, "run", "lang.Calls#dispatch", "step", "lang.Calls#dispatch", "price", "lib.Sums#sum");
    assertThat(times.busiest()).extracting(Target::method).containsExactly("run", "step", "price", "sum");
  }

  @Test
  void aBurstOrAPhaseThatHasEndedIsNotSteady() {
    assertThat(Scout.isSteady(new long[] {0, 1, 2, 2, 3, 4, 5, 6, 6})).isTrue();
    assertThat(Scout.isSteady(new long[] {0, 0, 0, 900, 900, 900, 900, 900, 999})).isFalse();
    assertThat(Scout.isSteady(new long[] {0, 1, 2, 3, 4, 5, 6, 6, 6})).isFalse();
  }
}
