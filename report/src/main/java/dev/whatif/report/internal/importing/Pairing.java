package dev.whatif.report.internal.importing;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Window;
import dev.whatif.report.internal.Details.PointId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Turns one target's scattered trials at one point into what the estimator takes: experiments that each hold a baseline and
 * a window for each of a few speedups. No trial is used twice.
 */
final class Pairing {
  private static final int MAX_EXACT_SPEEDUPS = 5;
  private static final int BANDS = 4;
  /** A generous count of samples lies this many standard deviations above the one seen. */
  private static final double DEVIATIONS = 3;

  private final List<Sum> baselines = new ArrayList<>();
  private final List<Sum> faster = new ArrayList<>();
  private double samples;
  private double visits;

  /** One trial, or several added up. The cost is their time or, at a latency point, the lengths of their spans. */
  private record Sum(double speedup, long count, double nanos, double cost) {
    static Sum of(List<Sum> parts) {
      Sum sum = new Sum(0, 0, 0, 0);
      for (Sum part : parts) {
        sum = new Sum(
            sum.speedup + part.speedup / parts.size(), sum.count + part.count, sum.nanos + part.nanos, sum.cost + part.cost);
      }
      return sum;
    }
  }

  void add(Trial trial, Reading reading) {
    double speedup = trial.speedup;
    samples += trial.targetNanos / Trial.SAMPLE_NANOS;
    visits += (double) reading.count();
    double cost = (double) (reading.kind() == PointKind.LATENCY ? reading.latencyNanos() : reading.nanos());
    Sum sum = new Sum(speedup, reading.count(), (double) reading.nanos(), cost);
    (speedup == 0 ? baselines : faster).add(sum);
  }

  boolean lacksBaseline() {
    return baselines.isEmpty();
  }

  /**
   * Each experiment's windows. The delays are not recorded, so they are taken to be as long as they can be: the target is all
   * of the work or, where the tool kept its samples, a generous count of those.
   */
  List<List<Window>> experiments(PointId point, boolean sampled) {
    double mostWork = !sampled ? Double.MAX_VALUE
        : (samples + DEVIATIONS * Math.sqrt(samples + 1)) * Trial.SAMPLE_NANOS / Math.max(1, visits);
    Map<Double, List<Sum>> bands = bands();
    int size = Math.min(baselines.size(), bands.values().stream().mapToInt(List::size).max().orElse(1));
    List<List<Window>> experiments = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Sum baseline = Sum.of(part(baselines, i, size));
      double unitWork = Math.min(mostWork, baseline.cost / Math.max(1, baseline.count));
      List<Window> windows = new ArrayList<>(List.of(window(point, 0, baseline, unitWork)));
      for (Map.Entry<Double, List<Sum>> band : bands.entrySet()) {
        List<Sum> part = part(band.getValue(), i, size);
        if (!part.isEmpty()) {
          windows.add(window(point, band.getKey(), Sum.of(part), unitWork));
        }
      }
      experiments.add(windows);
    }
    return experiments;
  }

  /** Many speedups with a few trials each become four, each labelled with the mean of its trials. */
  private Map<Double, List<Sum>> bands() {
    boolean few = faster.stream().map(Sum::speedup).distinct().limit(MAX_EXACT_SPEEDUPS + 1).count() <= MAX_EXACT_SPEEDUPS;
    Map<Double, List<Sum>> bands = new TreeMap<>();
    faster.stream().collect(Collectors.groupingBy(sum -> few ? sum.speedup : Math.ceil(BANDS * sum.speedup))).values()
        .forEach(sums -> bands.put(Sum.of(sums).speedup, sums));
    return bands;
  }

  private static List<Sum> part(List<Sum> all, long index, int parts) {
    return all.subList((int) (index * all.size() / parts), (int) ((index + 1) * all.size() / parts));
  }

  private static Window window(PointId point, double speedup, Sum sum, double unitWork) {
    long work = (long) (unitWork * sum.count);
    boolean latency = point.kind() == PointKind.LATENCY;
    long delay = latency ? 0 : (long) (speedup * work);
    long nanos = (long) sum.nanos + delay;
    return new Window(speedup, 0, nanos, work, 0, 0,
        List.of(new Reading(point.name(), point.kind(), sum.count, nanos, delay, latency ? (long) sum.cost : 0, List.of())));
  }
}
