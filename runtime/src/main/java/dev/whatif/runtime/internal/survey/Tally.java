package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Mode;
import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.context.Context;
import dev.whatif.runtime.internal.context.Contexts;
import dev.whatif.runtime.internal.context.Origin;
import dev.whatif.runtime.internal.program.ClassOutline;
import dev.whatif.runtime.internal.program.Names;
import dev.whatif.runtime.internal.program.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Charges stacks to their innermost frame in scope. Thread-safe, and bounded in memory. */
public final class Tally {
  /** The most targets, classes or packages that are kept. */
  static final int MAX_KEYS = 20_000;
  private static final int BUSIEST_PACKAGES = 5;
  private static final int COMMONEST_CALLERS = 3;
  private static final int MAX_HAND_OVERS = 8;
  private static final String HOOKS = WhatifHooks.class.getName();

  /** Sees the whole stack of each sample, under the tally's lock. */
  public interface Observer {
    void add(List<Frame> stack, long cpuNanos, long waitNanos);
  }

  private static final class Time {
    long cpuNanos;
    long waitNanos;
    final Map<CallPath, Long> callers = new HashMap<>();

    List<Survey.Caller> commonestCallers() {
      List<Survey.Caller> all = new ArrayList<>();
      callers.forEach((path, nanos) -> all.add(new Survey.Caller(path.calls(), path.submitters(), nanos)));
      all.sort(Comparator.comparingLong(caller -> -caller.nanos()));
      // Submitters are only sampled, so they would lose against the same calls without one.
      return Stream.of(true, false).flatMap(own -> all.stream().filter(caller -> caller.submitters().isEmpty() == own)
          .limit(COMMONEST_CALLERS)).toList();
    }
  }

  private static final class ClassFacts {
    boolean inScope;
    boolean whatif;
    boolean seenWithLine;
    boolean chargedWithoutLine;
  }

  private final Predicate<String> scope;
  private final Map<String, ClassOutline> outlines;
  private final Mode mode;
  private final Map<String, ClassFacts> classes = new HashMap<>();
  private final Map<Target, Time> shares = new HashMap<>();
  private final Map<String, Long> packageNanos = new HashMap<>();
  private final Callbacks callbacks;
  private Observer observer = (stack, cpu, wait) -> {};
  private @Nullable Contexts contexts;
  private @Nullable ContextShares contextShares;
  private @Nullable Charges charges;
  private @Nullable UnscopedWork unscoped;
  private long sampledThread;
  private long sampledAt;
  private long cpuNanos;
  private int callerCount;
  private long dropped;

  /** The scope and the outlines of its classes, by which it charges time as the probes do, take binary class names. */
  public Tally(Predicate<String> scope, Map<String, ClassOutline> outlines, Mode mode) {
    this.scope = scope;
    this.outlines = outlines;
    this.mode = mode;
    callbacks = new Callbacks(outlines);
  }

  /** Shows later samples to this observer, in place of any other. */
  public synchronized void showTo(Observer observer) {
    this.observer = observer;
  }

  /** Tells samples apart by their contexts from now on. With {@code inclusiveMethods}, it adds up those too. */
  public synchronized void follow(Contexts followed, boolean inclusiveMethods) {
    contexts = followed;
    contextShares = new ContextShares(followed, inclusiveMethods);
  }

  /** Leaves the time with no frame in scope to this from now on, unless gains are worked out from the charges. */
  public synchronized void leaveUnscopedTo(UnscopedWork work) {
    unscoped = work;
  }

  /** A survey begins, which {@link #drain} ends. */
  public synchronized void begin() {
    if (contexts != null) {
      contexts.beginSurvey();
    }
  }

  synchronized boolean needsTimes() {
    return charges != null || (contexts != null && contexts.hasTrails());
  }

  /** Shows these charges each later sample that a target is charged with. */
  public synchronized void showChargesTo(Charges charges) {
    this.charges = charges;
  }

  /** If so, gains are worked out from the samples themselves, so no effort is spared to place them. */
  synchronized boolean showsCharges() {
    return charges != null;
  }

  /** What is added next was sampled of this thread, at this time. */
  public synchronized void takenOf(long thread, long at) {
    sampledThread = thread;
    sampledAt = at;
  }

  synchronized Context contextOf(Sample sample) {
    return contexts == null || sample.to() == 0 ? Context.NONE : contexts.during(sample.thread(), sample.from(), sample.to());
  }

  public void addCpu(List<Frame> stack, long nanos) {
    addCpu(stack, nanos, Context.NONE);
  }

  /** Adds time on the CPU, unless whatif itself used it or the program excluded it. */
  synchronized void addCpu(List<Frame> stack, long nanos, Context context) {
    if (!context.excluded && !isOverhead(stack)) {
      cpuNanos += nanos;
      add(stack, context, nanos, 0);
    }
  }

  /** Adds a wait for the outside world, with the stack as taken inside its hook. */
  public synchronized void addWait(StackTraceElement[] stack, long nanos, Context context) {
    List<Frame> frames = Frame.of(stack);
    int belowHooks = frames.size();
    while (belowHooks > 0 && !frames.get(belowHooks - 1).className().equals(HOOKS)) {
      belowHooks--;
    }
    add(frames.subList(belowHooks, frames.size()), context, 0, nanos);
  }

  private void add(List<Frame> stack, Context context, long cpu, long wait) {
    observer.add(stack, cpu, wait);
    List<Frame> own = new ArrayList<>();
    Time time = charge(stack, own, cpu + wait);
    if (unscoped != null && charges == null) {
      unscoped.add(stack, own, cpu, wait);
    }
    List<Frame> submitters = new ArrayList<>();
    Origin origin = context.origin;
    for (int i = 0; origin != null && i < MAX_HAND_OVERS; i++, origin = origin.earlier()) {
      Frame.of(origin.stack()).stream().map(this::asCharged).filter(this::canBeTarget).forEach(submitters::add);
    }
    if (contextShares != null) {
      contextShares.add(context, own, submitters, cpu, wait);
    }
    if (time != null) {
      time.cpuNanos += cpu;
      time.waitNanos += wait;
      if (charges != null) {
        charges.add(targetOf(own.get(0)), sampledThread, sampledAt, cpu, wait);
      }
      CallPath path = CallPath.of(own, submitters, this::lineOf);
      if (!path.isEmpty() && (time.callers.containsKey(path) || callerCount++ < MAX_KEYS)) {
        time.callers.merge(path, cpu + wait, Long::sum);
      }
    }
  }

  public synchronized boolean isInScope(String className) {
    return factsOf(className).inScope;
  }

  private boolean isOverhead(List<Frame> stack) {
    boolean belowScope = false;
    for (Frame frame : stack) {
      ClassFacts facts = factsOf(frame.className());
      if (frame.className().equals(HOOKS) || (facts.whatif && !belowScope)) {
        return true;
      }
      belowScope |= facts.inScope;
    }
    return false;
  }

  /** Returns the time of the stack's target, and lists its frames in scope. */
  private @Nullable Time charge(List<Frame> stack, List<Frame> own, long nanos) {
    int caller = -1;
    for (int i = stack.size() - 1; i >= 0; i--) {
      Frame frame = asCharged(stack.get(i));
      if (!canBeTarget(frame)) {
        continue;
      }
      Frame outer = own.isEmpty() ? null : own.get(own.size() - 1);
      if (outer != null && (caller > i + 1 || callbacks.mayBeOne(outer.className(), frame.method()))) {
        if (isPartOf(outer, frame)) {
          continue;
        }
        callbacks.add(targetOf(outer), frame);
      }
      own.add(frame);
      caller = i;
    }
    if (own.isEmpty()) {
      chargePackage(stack, nanos);
      return null;
    }
    Collections.reverse(own);
    Target innermost = targetOf(own.get(0));
    factsOf(innermost.className()).chargedWithoutLine |= own.get(0).line() <= 0;
    Time time = shares.size() < MAX_KEYS ? shares.computeIfAbsent(innermost, first -> new Time()) : shares.get(innermost);
    drop(time == null ? 1 : 0);
    return time;
  }

  /**
   * Whether the callback is a script's closure on the line that reaches it. Scripts write their loops so, and a probe times the
   * whole loop better than each turn. That fails once the probe leaves the closure out for the sake of its other lines.
   */
  private boolean isPartOf(Frame line, Frame callback) {
    Target outer = targetOf(line);
    Target inner = targetOf(callback);
    return outer.isLine() && outer.line() == inner.line() && !outer.equals(inner) && Script.isOne(outer.source().file())
        && outer.source().file().equals(inner.source().file()) && !callbacks.of(outer).contains(inner.wholeMethod());
  }

  /** Inlined code out of scope counts as the line that calls it. Also marks native methods, which perf does not. */
  private Frame asCharged(Frame frame) {
    ClassOutline outline = outlines.get(frame.className());
    if (outline == null) {
      return frame;
    }
    boolean isNative = frame.line() <= 0 && outline.nativeMethods().contains(frame.method());
    return new Frame(frame.className(), frame.method(), isNative ? Frame.NATIVE : outline.sources().chargedLine(frame.line()));
  }

  private boolean canBeTarget(Frame frame) {
    ClassFacts facts = factsOf(frame.className());
    facts.seenWithLine |= frame.line() > 0;
    // In a class that has line numbers, a frame without one is native or generated.
    return facts.inScope && frame.line() != Frame.NATIVE && (frame.line() > 0 || mode == Mode.METHOD || !facts.seenWithLine);
  }

  private Target targetOf(Frame frame) {
    return mode == Mode.LINE ? lineOf(frame) : new Target(frame.className(), frame.method(), 0);
  }

  private Target lineOf(Frame frame) {
    Target line = new Target(frame.className(), frame.method(), Math.max(0, frame.line()));
    ClassOutline outline = outlines.get(frame.className());
    return outline == null ? line : line.writtenAt(outline.sources().sourceOf(line.line()));
  }

  private void chargePackage(List<Frame> stack, long nanos) {
    for (Frame frame : stack) {
      String name = Names.packageOf(frame.className());
      if (Names.isOrdinary(frame.className())) {
        if (packageNanos.size() < MAX_KEYS || packageNanos.containsKey(name)) {
          packageNanos.merge(name.isEmpty() ? frame.className() : name, nanos, Long::sum);
        }
        return;
      }
    }
  }

  private ClassFacts factsOf(String className) {
    ClassFacts facts = classes.get(className);
    if (facts == null) {
      if (classes.size() == MAX_KEYS) {
        classes.clear();
      }
      facts = new ClassFacts();
      facts.whatif = Names.isWhatif(className);
      facts.inScope = !facts.whatif && !Names.isHidden(className) && scope.test(className);
      classes.put(className, facts);
    }
    return facts;
  }

  /** The methods in scope that the target has been seen to reach through code out of scope, also if it has no samples. */
  public synchronized Set<Target> callbacksOf(Target target) {
    return target.isLine() ? callbacks.of(target) : callbacks.ofMethod(target);
  }

  /** Returns the shares since the last call, largest first, and forgets them. */
  public synchronized Survey drain(String run, long nanos) {
    List<Survey.Share> drained = new ArrayList<>();
    shares.forEach((target, time) -> drained.add(
        new Survey.Share(target, time.cpuNanos, time.waitNanos, List.copyOf(callbacks.of(target)), time.commonestCallers())));
    if (unscoped != null) {
      drained.addAll(unscoped.drain(cpuNanos, callbacks));
    }
    drained.sort(Comparator.comparingLong(share -> -(share.cpuNanos() + share.waitNanos())));
    Survey survey =
        new Survey(run, nanos, cpuNanos, List.copyOf(drained), contextShares == null ? List.of() : contextShares.drain());
    if (contexts != null) {
      contexts.endSurvey();
    }
    shares.clear();
    cpuNanos = 0;
    callerCount = 0;
    return survey;
  }

  /** Where the time that no target was charged went, busiest first: packages outside the JDK that {@code --scope} could name. */
  public synchronized List<String> busiestPackages() {
    return packageNanos.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(BUSIEST_PACKAGES)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The classes whose methods became targets in line mode because they have no line numbers. */
  public synchronized List<String> classesWithoutLines() {
    return classes.entrySet().stream()
        .filter(entry -> mode == Mode.LINE && entry.getValue().chargedWithoutLine && !entry.getValue().seenWithLine)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  synchronized void drop(long samples) {
    dropped += samples;
  }

  /** How many samples have been lost so far. */
  public synchronized long dropped() {
    return dropped;
  }
}
