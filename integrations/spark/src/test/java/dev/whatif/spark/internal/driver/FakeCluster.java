package dev.whatif.spark.internal.driver;

import dev.whatif.analysis.Analysis;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Result;
import dev.whatif.profile.Entry;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.tasks.CoreTime;
import dev.whatif.runtime.internal.tasks.Order;
import dev.whatif.runtime.internal.tasks.Report;
import dev.whatif.runtime.internal.tasks.Wire;
import dev.whatif.spark.internal.replay.Stage;
import dev.whatif.spark.internal.replay.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Executors of one slot each on a fake clock, which run jobs of one stage and report to the driver's books. */
final class FakeCluster {
  static final long MILLI = 1_000_000;
  /** The step that stands for a wait for another task's lock. */
  static final String QUEUE = "queue";

  final List<Entry> entries = new ArrayList<>();
  final List<Order> orders = new ArrayList<>();
  /** The executors whose reports are lost. */
  final Set<Integer> silent = new HashSet<>();
  long now;
  int longestMessage;

  private final Books books;
  private final int executors;
  private long tasks;

  FakeCluster(int executors, Map<String, String> settings) {
    this.executors = executors;
    books = new Books(Settings.of(settings, SettingsTest.SHOP).forDriver(), SettingsTest.SHOP, entries::add, () -> now);
    for (int i = 0; i < executors; i++) {
      books.rounds.executorAdded("e" + i, 1);
    }
  }

  /** Runs a job. Each task is given as the milliseconds of its steps. */
  void run(String name, List<Map<String, Integer>> work) {
    int job = orders.size();
    Stage.Id stage = new Stage.Id(job, 0);
    books.rounds.jobStarted(job, name, name.hashCode(), job, now);
    books.rounds.stageSubmitted(new Stage(stage, name.hashCode(), List.of(), now));
    Order order = Wire.decode(sent(Wire.encode(books.rounds.orderFor(job))), Order.class);
    orders.add(order);
    long[] free = new long[executors];
    Arrays.fill(free, now);
    for (Map<String, Integer> steps : work) {
      int executor = 0;
      for (int i = 1; i < executors; i++) {
        executor = free[i] < free[executor] ? i : executor;
      }
      long nanos = MILLI * steps.values().stream().mapToLong(Integer::longValue).sum();
      books.rounds.taskEnded(new Task(++tasks, stage, "e" + executor, free[executor], free[executor] + nanos, true, 10));
      free[executor] += nanos;
      if (!silent.contains(executor)) {
        books.add(Wire.decode(sent(Wire.encode(report(order, steps, nanos))), Report.class));
      }
    }
    now = Arrays.stream(free).max().orElseThrow();
    books.rounds.stageCompleted(stage, now);
    books.rounds.jobEnded(job, now);
    books.settle(0);
  }

  private Report report(Order order, Map<String, Integer> steps, long nanos) {
    if (order.activity() == Order.Activity.EXPERIMENT) {
      long own = order.target() == null ? 0 : MILLI * steps.getOrDefault(order.target().method(), 0);
      long delay = (long) (order.speedup() * own);
      return new Report("perf", List.of(), List.of(new Report.End(order.id(), tasks, 0, nanos, delay, own, CoreTime.UNKNOWN)),
          null, List.of());
    }
    Map<Target, Report.Time> times = new HashMap<>();
    List<Survey.Share> shares = new ArrayList<>();
    Map<String, Integer> computed = new HashMap<>(steps);
    computed.remove(QUEUE);
    computed.forEach((step, millis) -> {
      Target target = new Target("com.acme.Steps", step, 0);
      Arrays.fill(times.computeIfAbsent(target, first -> new Report.Time()).cpuNanos, MILLI * millis / Report.GROUPS);
      shares.add(new Survey.Share(target, MILLI * millis, 0));
    });
    return new Report("perf", List.of(new Report.Part(order.id(), tasks, nanos, MILLI * steps.getOrDefault(QUEUE, 0), times)),
        List.of(new Report.End(order.id(), tasks, 0, nanos, 0, 0, CoreTime.UNKNOWN)), new Survey("", nanos, nanos, shares),
        List.of());
  }

  private byte[] sent(byte[] message) {
    longestMessage = Math.max(longestMessage, message.length);
    return message;
  }

  Result finish() {
    books.rounds.stop();
    books.settle(0);
    books.conclude();
    Analysis analysis = new Analysis();
    entries.forEach(analysis::add);
    return analysis.result();
  }

  static Opportunity of(Result result, String point, String step) {
    return result.points().stream().filter(each -> each.name().equals(point)).flatMap(each -> each.opportunities().stream())
        .filter(each -> each.target().method().equals(step)).findFirst().orElseThrow();
  }
}
