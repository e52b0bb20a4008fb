package dev.whatif.benchmarks.programs;

import dev.whatif.Progress;
import dev.whatif.Region;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What attaching, reading counters and recording do to single operations, for JMH. {@code -Dlive} says which is done. */
@State(Scope.Benchmark)
public class LiveOperations {
  private static final long READ_EVERY_NANOS = 10_000_000;

  @Setup
  public void prepare() throws InterruptedException {
    String live = System.getProperty("live", "");
    if (live.equals("detached")) {
      control("start", "scope=nothing,output=benchmarks/target/detached.jsonl");
      while (control("get", "state").equals("starting")) {
        point();
        Thread.sleep(1);
      }
      control("stop");
    } else if (live.equals("read")) {
      Thread reader = new Thread(() -> {
        while (!control("get", "visits").isEmpty()) {
          LockSupport.parkNanos(READ_EVERY_NANOS);
        }
      });
      reader.setDaemon(true);
      reader.start();
    }
  }

  private static String control(String... words) {
    try {
      return (String) Class.forName("dev.whatif.agent.Agent").getMethod("control", String[].class).invoke(null, (Object) words);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Benchmark
  public void point() {
    Progress.mark("done");
  }

  /** A park that does not block, through the JDK's hooks. */
  @Benchmark
  public void park() {
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
  }

  @Benchmark
  public void region() {
    Region.enter("work").close();
  }

  @Benchmark
  public String counter() {
    return control("get", "visits");
  }
}
