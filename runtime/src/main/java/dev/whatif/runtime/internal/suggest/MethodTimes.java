package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.Names;
import dev.whatif.runtime.internal.survey.Frame;
import dev.whatif.runtime.internal.survey.Tally;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Adds up the time under each method outside the JDK. Read it only once the tally has stopped showing it samples. */
final class MethodTimes implements Tally.Observer {
  private static final int MAX_METHODS = 20_000;
  /** A method under less than this share of the sampled time is not the program's work. */
  private static final double LEAST_SHARE = 0.02;
  private static final Set<String> SCHEDULERS =
      Set.of("java.util.TimerThread", "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask");
  private static final Set<String> SPINS = Set.of("onSpinWait", "yield", "yield0");

  private final Predicate<String> scope;
  private final Map<Target, Usage> usages = new HashMap<>();
  private final Usage total = new Usage();
  private long samples;

  MethodTimes(Predicate<String> scope) {
    this.scope = scope;
  }

  @Override
  public void add(List<Frame> stack, long cpuNanos, long waitNanos) {
    boolean spins = !stack.isEmpty() && stack.get(0).className().equals("java.lang.Thread")
        && SPINS.contains(stack.get(0).method());
    long cpu = spins ? 0 : cpuNanos;
    long wait = cpuNanos + waitNanos - cpu;
    total.cpuNanos += cpu;
    total.waitNanos += wait;
    samples++;
    Target root = null;
    String caller = "";
    boolean scheduled = false;
    for (int i = stack.size() - 1; i >= 0; i--) {
      Frame frame = stack.get(i);
      scheduled |= SCHEDULERS.contains(frame.className());
      if (!canCount(frame)) {
        continue;
      }
      Target method = new Target(frame.className(), frame.method(), 0);
      root = root == null ? method : root;
      Usage usage = usages.size() < MAX_METHODS ? usages.computeIfAbsent(method, first -> new Usage()) : usages.get(method);
      if (usage != null && usage.lastSample != samples) {
        usage.lastSample = samples;
        usage.cpuNanos += cpu;
        usage.waitNanos += wait;
        usage.scheduledNanos += scheduled ? cpu + wait : 0;
        usage.depth = Math.min(usage.depth, stack.size() - 1 - i);
        usage.root = usage.root == null ? root : usage.root;
        usage.nearScope = usage.nearScope || scope.test(frame.className()) || (!caller.isEmpty() && scope.test(caller));
        usage.readsNettyMessages |= Handler.readsNettyMessages(frame.method(), caller) && scope.test(frame.className());
      }
      caller = frame.className();
    }
  }

  /** Generated classes are left out, since their names change from run to run. */
  private boolean canCount(Frame frame) {
    String name = frame.className();
    return !Names.isHidden(name) && !Names.isWhatif(name) && !name.contains("$$") && !name.contains("$Proxy")
        && !frame.method().equals("<clinit>") && (!Names.isInJdk(name) || scope.test(name));
  }

  Usage of(Target method) {
    return usages.getOrDefault(method, new Usage());
  }

  long cpuNanos() {
    return total.cpuNanos;
  }

  /** The methods under much of the time: those in or near the scope first, and a caller before its callees. */
  List<Target> busiest() {
    return usages.keySet().stream()
        .filter(method -> of(method).readsNettyMessages || of(method).weight() >= LEAST_SHARE * total.weight())
        .sorted(Comparator.comparing((Target method) -> !of(method).nearScope)
            .thenComparingDouble(method -> -of(method).weight())
            .thenComparingInt(method -> of(method).depth))
        .toList();
  }
}
