package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** Samples of the latencies at one speedup and in its baselines. Experiments are dealt into groups for a jackknife. */
final class Percentiles {
  private static final int GROUPS = 8;
  private static final int GROUP_SIZE = 256;
  private static final int MIN_GROUPS = 3;
  /** The fewest spans above a percentile that tell anything about it. */
  private static final int MIN_TAIL = 3;

  /** The percentiles that are reported. */
  enum Rank {
    P50(0.5),
    P99(0.99);

    private final double share;

    Rank(double share) {
      this.share = share;
    }
  }

  private final Sample baseline = new Sample();
  private final Sample faster = new Sample();
  private final Map<Rank, Optional<Gain>> gains = new EnumMap<>(Rank.class);
  private long experiments;

  void add(List<Long> baselineLatencies, List<Long> fasterLatencies) {
    int group = (int) (experiments++ % GROUPS);
    baseline.add(group, baselineLatencies);
    faster.add(group, fasterLatencies);
    gains.clear();
  }

  Optional<Gain> gain(double speedup, Rank rank) {
    if (gains.isEmpty()) {
      long[] before = baseline.sorted();
      long[] after = faster.sorted();
      for (Rank each : Rank.values()) {
        gains.put(each, estimate(speedup, each.share, before, after));
      }
    }
    return gains.getOrDefault(rank, Optional.empty());
  }

  private Optional<Gain> estimate(double speedup, double share, long[] before, long[] after) {
    int groups = (int) Math.min(GROUPS, experiments);
    if (groups < MIN_GROUPS || Math.min(before.length, after.length) * (1 - share) < MIN_TAIL) {
      return Optional.empty();
    }
    Moments jackknife = new Moments();
    for (int group = 0; group < groups; group++) {
      jackknife.add(faster.logQuantile(after, share, group) - baseline.logQuantile(before, share, group), 0);
    }
    double logRatio = faster.logQuantile(after, share, GROUPS) - baseline.logQuantile(before, share, GROUPS);
    // The jackknife can miss the coarseness of a quantile, so the spacing of its neighbours sets a floor.
    double floor = faster.spacingVariance(after, share) + baseline.spacingVariance(before, share);
    double noise = Statistics.margin(Math.max(floor, jackknife.scatter() * (groups - 1) / groups), groups - 1);
    double margin = Math.hypot(noise, Fit.allowance(logRatio));
    return Optional.of(new Gain(speedup, -Math.expm1(logRatio), -Math.expm1(logRatio + margin), -Math.expm1(logRatio - margin)));
  }

  /** A reservoir for each group. */
  private static final class Sample {
    private final float[][] kept = new float[GROUPS][0];
    private final long[] seen = new long[GROUPS + 1];
    private final SplittableRandom random = new SplittableRandom(0);

    void add(int group, List<Long> latencies) {
      int length = (int) Math.min(GROUP_SIZE, seen[group] + latencies.size());
      if (length > kept[group].length) {
        kept[group] = Arrays.copyOf(kept[group], length);
      }
      for (long latency : latencies) {
        long slot = seen[group]++ < GROUP_SIZE ? seen[group] - 1 : (long) (random.nextDouble() * (double) seen[group]);
        if (slot < GROUP_SIZE) {
          kept[group][(int) slot] = (float) Math.max(1, latency);
        }
      }
    }

    /** Each latency with its group in the low digits, so that one sort serves every jackknife replicate. */
    long[] sorted() {
      long[] all = new long[Arrays.stream(kept).mapToInt(group -> group.length).sum()];
      int size = 0;
      for (int group = 0; group < GROUPS; group++) {
        for (float latency : kept[group]) {
          all[size++] = (long) Float.floatToIntBits(latency) * GROUPS + group;
        }
      }
      Arrays.sort(all);
      return all;
    }

    /** Leaves one group out, or none if that is {@code GROUPS}. */
    double logQuantile(long[] sorted, double share, int without) {
      long above = (long) ((sorted.length - Math.min(GROUP_SIZE, seen[without])) * (1 - share));
      int index = sorted.length - 1;
      while (index > 0 && (sorted[index] % GROUPS == without || above-- > 0)) {
        index--;
      }
      return Math.log(Float.intBitsToFloat((int) (sorted[index] / GROUPS)));
    }

    double spacingVariance(long[] sorted, double share) {
      double deviation = Math.sqrt(share * (1 - share) / sorted.length);
      return Math.pow((logQuantile(sorted, share + deviation, GROUPS) - logQuantile(sorted, share - deviation, GROUPS)) / 2, 2);
    }
  }
}
