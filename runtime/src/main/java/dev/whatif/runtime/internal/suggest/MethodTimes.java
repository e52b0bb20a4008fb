package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.Names;
import dev.whatif.runtime.internal.survey.Frame;
import dev.whatif.runtime.internal.survey.Tally;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Adds up the time under each method outside the JDK. Read it only once the tally has stopped showing it samples. */
final class MethodTimes implements Tally.Observer {
  private static final int MAX_METHODS = 20_000;
  private static final int MAX_CHAINS = 2_000;
  /** A method under less than this share of the sampled time is not the program's work. */
  private static final double LEAST_SHARE = 0.02;
  private static final Set<String> SCHEDULERS =
      Set.of("java.util.TimerThread", "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask");
  private static final Set<String> SPINS = Set.of("onSpinWait", "yield", "yield0");

  private final Predicate<String> scope;
  private final Map<Target, Usage> usages = new HashMap<>();
  private final Usage total = new Usage();
  /** The weight of each stack, as its distinct methods from the outermost in. */
  private final Map<List<Target>, Double> chains = new HashMap<>();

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
    Set<Target> chain = new LinkedHashSet<>();
    String caller = "";
    boolean scheduled = false;
    for (int i = stack.size() - 1; i >= 0; i--) {
      Frame frame = stack.get(i);
      scheduled |= SCHEDULERS.contains(frame.className());
      if (!canCount(frame)) {
        continue;
      }
      Target method = new Target(frame.className(), frame.method(), 0);
      Usage usage = usages.size() < MAX_METHODS ? usages.computeIfAbsent(method, first -> new Usage()) : usages.get(method);
      if (usage != null && chain.add(method)) {
        usage.cpuNanos += cpu;
        usage.waitNanos += wait;
        usage.scheduledNanos += scheduled ? cpu + wait : 0;
        usage.weightByRoot.merge(chain.iterator().next(), Usage.weight(cpu, wait), Double::sum);
        usage.depth = Math.min(usage.depth, stack.size() - 1 - i);
        usage.nearScope = usage.nearScope || scope.test(frame.className()) || (!caller.isEmpty() && scope.test(caller));
        usage.readsNettyMessages |= Handler.readsNettyMessages(frame.method(), caller) && scope.test(frame.className());
      } else if (usage != null && !usage.dispatches) {
        usage.dispatches = scope.test(caller) && !scope.test(frame.className());
      }
      caller = frame.className();
    }
    if (chains.size() < MAX_CHAINS) {
      chains.merge(List.copyOf(chain), Usage.weight(cpu, wait), Double::sum);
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

  /** The outermost method on most of its stacks. Methods that share it share a job. */
  Target rootOf(Target method) {
    Map<Target, Double> roots = of(method).weightByRoot;
    return roots.isEmpty() ? method : Collections.max(roots.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** The share of its time in which the method was called, however indirectly, by one of these. */
  double shareUnder(Set<Target> callers, Target method) {
    double all = 0;
    double under = 0;
    for (Map.Entry<List<Target>, Double> chain : chains.entrySet()) {
      int place = chain.getKey().indexOf(method);
      if (place >= 0) {
        all += chain.getValue();
        under += Collections.disjoint(callers, chain.getKey().subList(0, place)) ? 0 : chain.getValue();
      }
    }
    return under / Math.max(1, all);
  }

  long cpuNanos() {
    return total.cpuNanos;
  }

  /** The methods under much of the time: those in or near the scope first, and a caller before its callees. */
  List<Target> busiest() {
    return usages.keySet().stream()
        .filter(method -> !method.method().equals("main")) // It returns only once.
        .filter(method -> !of(method).dispatches)
        .filter(method -> of(method).readsNettyMessages || of(method).weight() >= LEAST_SHARE * total.weight())
        .sorted(Comparator.comparing((Target method) -> !of(method).nearScope)
            .thenComparingDouble(method -> -of(method).weight())
            .thenComparingInt(method -> of(method).depth))
        .toList();
  }
}
