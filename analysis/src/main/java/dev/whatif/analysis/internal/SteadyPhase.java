package dev.whatif.analysis.internal;

import dev.whatif.profile.Experiment;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import dev.whatif.profile.Window;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a run's experiments belong to its steady phase: those at the rate and the latency that most of its later half
 * has. The rest are of a cold JVM or of another load. A dip of a few experiments is part of the phase.
 */
final class SteadyPhase {
  /** How many neighbouring experiments a level is the median of. */
  private static final int NEIGHBOURS = 7;
  /** Levels this far apart are still one phase, since machines drift. */
  private static final double SAME_LEVEL = Math.log(1.25);
  /** Three standard errors of such a median, in median steps from one experiment to the next. */
  private static final double CHANCE_IN_STEPS = 1.4;
  private static final double REACHED = Math.log(1.03);
  private static final int FEWEST_OF_A_TARGET = 3;

  /** The logarithms of what an experiment's baseline saw at its busiest point. The latency is 0 for a throughput. */
  record Load(String point, PointKind kind, Optional<Target> target, double rate, double latency) {
    /** Null for an experiment with no usable baseline. */
    static @Nullable Load of(Experiment experiment) {
      // A latency point tells the rate too.
      return experiment.windows().stream().filter(Window::isBaseline).flatMap(window -> window.readings().stream())
          .filter(reading -> reading.kind() != PointKind.RUN_TIME)
          .max(Comparator.comparingDouble(reading -> (reading.kind() == PointKind.LATENCY ? 2.0 : 1.0) * reading.count()))
          .map(reading -> new Load(reading.point(), reading.kind(), Optional.ofNullable(experiment.target()),
              Math.log(reading.count() / (double) reading.nanos()),
              reading.latencyNanos() > 0 ? Math.log(reading.latencyNanos() / (double) reading.count()) : 0))
          .filter(load -> Double.isFinite(load.rate + load.latency)).orElse(null);
    }
  }

  private SteadyPhase() {}

  /** Takes one run's experiments at one point, in order. */
  static boolean[] of(List<Load> loads) {
    boolean[] steady = new boolean[loads.size()];
    Arrays.fill(steady, true);
    if (loads.size() > NEIGHBOURS) {
      keepUsual(withoutProbes(loads, Load::rate), steady);
      keepUsual(withoutProbes(loads, Load::latency), steady);
    }
    return steady;
  }

  /** A probe in a tight loop slows the program while it is armed, and that is no other phase. */
  private static double[] withoutProbes(List<Load> loads, ToDoubleFunction<Load> value) {
    List<Load> later = loads.subList(loads.size() / 2, loads.size());
    double usual = median(later, value);
    Map<Optional<Target>, Double> offsets = new HashMap<>();
    later.stream().collect(Collectors.groupingBy(Load::target)).forEach((target, own) -> {
      double offset = median(own, value) - usual;
      offsets.put(target, own.size() >= FEWEST_OF_A_TARGET && Math.abs(offset) > SAME_LEVEL / 2 ? offset : 0);
    });
    return loads.stream().mapToDouble(load -> value.applyAsDouble(load) - offsets.getOrDefault(load.target, 0.0)).toArray();
  }

  private static double median(List<Load> loads, ToDoubleFunction<Load> value) {
    return Statistics.median(loads.stream().mapToDouble(value).toArray(), loads.size());
  }

  private static void keepUsual(double[] values, boolean[] steady) {
    int size = values.length;
    double[] levels = new double[size];
    double[] steps = new double[size - 1];
    double[] scratch = new double[size];
    for (int i = 0; i < size; i++) {
      System.arraycopy(values, Math.max(0, Math.min(size - NEIGHBOURS, i - NEIGHBOURS / 2)), scratch, 0, NEIGHBOURS);
      levels[i] = Statistics.median(scratch, NEIGHBOURS);
      if (i > 0) {
        steps[i - 1] = Math.abs(values[i] - values[i - 1]);
      }
    }
    int later = 0;
    for (int i = size - 1; i >= 0 && later <= size / 2; i--) {
      scratch[later] = levels[i];
      later += steady[i] ? 1 : 0;
    }
    // Of an odd number, so that it is a level that the run has had.
    double usual = Statistics.median(scratch, later - (1 - later % 2));
    double band = Math.max(SAME_LEVEL, CHANCE_IN_STEPS * Statistics.median(steps, size - 1));
    // A run that began at another level is warm once it has reached the usual one, and not when it is merely near.
    boolean cold = Math.abs(levels[0] - usual) > band;
    for (int i = 0; i < size; i++) {
      cold &= i < size / 2 && (levels[i] - usual) * Math.signum(levels[0] - usual) > REACHED;
      steady[i] &= !cold && Math.abs(levels[i] - usual) <= band;
    }
  }
}
