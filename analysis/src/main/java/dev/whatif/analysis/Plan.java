package dev.whatif.analysis;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * One experiment.
 *
 * @param target null for a placebo
 * @param steps the windows in running order
 */
public record Plan(@Nullable Target target, Kind kind, List<Step> steps) {
  /** The share of its time for which a placebo pauses the program. */
  static final double PLACEBO_SPEEDUP = 0.25;

  private static final Step BASELINE = new Step(0, 0);

  /** What an experiment does. */
  public enum Kind {
    /** Makes the target virtually faster; with no target, nothing. */
    SPEEDUP,
    /** Really slows the target down, and virtually undoes that. The two should agree. */
    CHECK,
    /** Really slows whole visits to the target down, a little and a lot. */
    SLOWDOWN,
    /** A placebo that stops the program once, to see whether it catches up. */
    HOLD
  }

  /** One window: the share by which the target is really lengthened, and the share of that which is virtually removed. */
  public record Step(double speedup, double slowdown) {}

  /** Virtual speedups in this order, 0 for a baseline. */
  public Plan(@Nullable Target target, List<Double> speedups) {
    this(target, Kind.SPEEDUP, speedups.stream().map(speedup -> new Step(speedup, 0)).toList());
  }

  /** Doubles the target's time, and halves it again. Plain speedups can share its baseline. */
  public static Plan check(Target target, List<Double> speedups, Random random) {
    List<Step> steps = new ArrayList<>(List.of(BASELINE, new Step(0, 1), new Step(0.5, 1)));
    speedups.forEach(speedup -> steps.add(new Step(speedup, 0)));
    Collections.shuffle(steps, random);
    return new Plan(target, Kind.CHECK, List.copyOf(steps));
  }

  /** The large slowdown comes last, since it may leave a queue behind. */
  static Plan slowdown(Target target, Random random) {
    List<Step> steps = new ArrayList<>(List.of(BASELINE, new Step(0, 0.25)));
    Collections.shuffle(steps, random);
    steps.add(new Step(0, 1));
    return new Plan(target, Kind.SLOWDOWN, List.copyOf(steps));
  }

  static Plan hold() {
    return new Plan(null, Kind.HOLD, List.of(BASELINE, new Step(PLACEBO_SPEEDUP, 0)));
  }

  /** Each window's speedup. */
  public List<Double> speedups() {
    return steps.stream().map(Step::speedup).toList();
  }
}
