package shop;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import shop.core.Shift;

/** Runs test classes or methods, and prints each outcome. A speedup of {@link #pace} beside them pauses all their threads. */
public final class Suite {
  private Suite() {}

  public static void main(String[] tests) {
    Shift.daemon("pacer", () -> {
      while (true) {
        pace();
      }
    });
    Set<String> outcomes = new ConcurrentSkipListSet<>();
    LauncherFactory.create().execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(Arrays.stream(tests).map(Suite::select).toList()).build(),
        new TestExecutionListener() {
          @Override
          public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (test.isTest()) {
              outcomes.add("outcome " + result.getStatus() + " " + test.getUniqueId());
              result.getThrowable().ifPresent(Throwable::printStackTrace);
            }
          }
        });
    outcomes.forEach(System.out::println);
    System.exit(0);
  }

  private static DiscoverySelector select(String test) {
    return test.contains("#") ? DiscoverySelectors.selectMethod(test) : DiscoverySelectors.selectClass(test);
  }

  private static void pace() throws InterruptedException {
    Thread.sleep(2);
  }
}
