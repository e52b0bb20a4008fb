package dev.whatif.analysis.internal;

import dev.whatif.analysis.Measurement;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Repeated observations of one gain. The latest are kept to judge outliers by; older ones are screened, then summed. */
final class Cell {
  private static final int CAPACITY = 64;
  private static final double OUTLIER_DEVIATIONS = 4;
  private static final double MEDIAN_DEVIATION = 0.6745;
  private static final double SMALLEST_DEVIATION = 0.004;

  private final Noise noise;
  private final Moments older = new Moments();
  private double[] gains = new double[4];
  private double[] reaches = new double[4];
  /** Sets of observations are bit masks. */
  private long suspects;
  private int size;
  private long added;

  Cell(Noise noise) {
    this.noise = noise;
  }

  void add(double gain, double reach, boolean suspect) {
    if (size == CAPACITY) {
      retireOlderHalf();
    } else if (size == gains.length) {
      gains = Arrays.copyOf(gains, 2 * size);
      reaches = Arrays.copyOf(reaches, 2 * size);
    }
    if (size > 0) {
      noise.add(gain - gains[size - 1]);
    }
    gains[size] = gain;
    reaches[size] = reach;
    suspects |= suspect ? 1L << size : 0;
    size++;
    added++;
  }

  long added() {
    return added;
  }

  /** The observations that pass the screening: at least one, if any was added. */
  Moments moments() {
    Moments moments = older.copy();
    addTo(moments, size);
    return moments;
  }

  List<Measurement> latest(double speedup, double unit, int limit) {
    long kept = screen().kept();
    return IntStream.range(Math.max(0, size - limit), size)
        .mapToObj(i -> new Measurement(speedup, 1 - (1 - gains[i]) / unit, !has(kept, i))).toList();
  }

  private void retireOlderHalf() {
    addTo(older, CAPACITY / 2);
    size = CAPACITY / 2;
    System.arraycopy(gains, size, gains, 0, size);
    System.arraycopy(reaches, size, reaches, 0, size);
    suspects >>>= size;
  }

  private void addTo(Moments moments, int limit) {
    Screening screening = screen();
    for (int i = 0; i < limit; i++) {
      if (has(screening.kept(), i)) {
        moments.add(gains[i], reaches[i]);
      } else if (has(screening.close(), i)) {
        moments.trim(screening.limit());
      }
    }
  }

  /** Observations within twice the limit are {@code close}: with other luck they would have been kept. */
  private record Screening(long close, long kept, double limit) {}

  private Screening screen() {
    double deviation = Math.max(SMALLEST_DEVIATION, noise.scale());
    long kept = withoutMinority(select(-1L, i -> true), suspects);
    if (Long.bitCount(kept) == 2) {
      // Two cannot outvote each other, but one may be impossible.
      long impossible = select(kept, i -> !isPossible(i, Moments.LOWEST_YIELD, deviation));
      return new Screening(0, withoutMinority(kept, impossible), 0);
    }
    Screening first = withoutOutliers(kept, deviation);
    long wild = kept & ~first.kept();
    // Many far-off values that the target could have caused are a phase in which it matters more, or less.
    long possible = select(wild, i -> isPossible(i, 0, deviation));
    boolean phase = Long.bitCount(possible) >= Math.max(4, Long.bitCount(kept) / 5);
    return new Screening(first.close(), withoutMinority(kept, phase ? wild & ~possible : wild), first.limit());
  }

  private boolean isPossible(int i, double lowestYield, double deviation) {
    double slack = OUTLIER_DEVIATIONS * deviation;
    return gains[i] >= lowestYield * reaches[i] - slack && gains[i] <= Moments.HIGHEST_YIELD * reaches[i] + slack;
  }

  /** Judges what is left of each gain given its reach, so that a phase in which the target runs is no outlier. */
  private Screening withoutOutliers(long among, double deviation) {
    double[] scratch = new double[size];
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += has(among, i) ? reaches[i] : 0;
    }
    double meanReach = sum / Math.max(1, Long.bitCount(among));
    long active = select(among, i -> reaches[i] > meanReach / 2);
    double slope =
        Statistics.clamp(median(active, scratch, i -> gains[i] / reaches[i]), Moments.LOWEST_YIELD, Moments.HIGHEST_YIELD);
    double centre = median(among, scratch, i -> gains[i] - slope * reaches[i]);
    Value residual = i -> Math.abs(gains[i] - slope * reaches[i] - centre);
    double limit = OUTLIER_DEVIATIONS * Math.max(deviation, median(among, scratch, residual) / MEDIAN_DEVIATION);
    return new Screening(select(among, i -> residual.of(i) <= 2 * limit),
        select(among, i -> residual.of(i) <= limit + 0.2 * Math.max(0, reaches[i] - meanReach)), limit);
  }

  private interface Value {
    double of(int index);
  }

  private double median(long among, double[] scratch, Value value) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (has(among, i)) {
        scratch[count++] = value.of(i);
      }
    }
    return Statistics.median(scratch, count);
  }

  private long select(long among, IntPredicate test) {
    long selected = 0;
    for (int i = 0; i < size; i++) {
      selected |= has(among, i) && test.test(i) ? 1L << i : 0;
    }
    return selected;
  }

  /** What most observations share is how the program is, and stays. */
  private static long withoutMinority(long all, long odd) {
    return 2 * Long.bitCount(all & odd) <= Long.bitCount(all) ? all & ~odd : all;
  }

  private static boolean has(long set, int index) {
    return (set >>> index & 1) != 0;
  }
}
