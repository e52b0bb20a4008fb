package dev.whatif.runtime.internal.points;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.runtime.internal.points.Futures.Outcome;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class FuturesTest {
  @Test
  void aStageOfAnUnknownClassIsNeverCalled() {
    List<String> calls = new ArrayList<>();
    Object lazy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {CompletionStage.class, Future.class},
        (stage, method, arguments) -> calls.add(method.getName()));
    assertThat(Futures.outcomeOf(lazy)).isEqualTo(Outcome.UNSEEN);
    assertThat(calls).isEmpty();
  }
}
