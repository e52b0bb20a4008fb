package dev.whatif.analysis.internal.runs;

import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.Window;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How fast the unchanged program was at each progress point. */
final class Rates {
  private static final int MAX_KEPT = 64;
  /** The most that like runs differ by. */
  private static final double TOLERANCE = 1.25;
  /** Less, since a batch job's runs are compared with each other and not with a baseline beside them. */
  private static final double BATCH_TOLERANCE = 1.1;
  /** A point with fewer baselines is too noisy to overrule one with more. */
  private static final int ENOUGH = 3;

  private record Key(String point, PointKind kind) {}

  /** An even sample of the baselines, in order. */
  private static final class Sample {
    List<Double> nanos = new ArrayList<>(2);
    long seen;
    long stride = 1;

    void add(double value) {
      if (seen++ % stride == 0) {
        nanos.add(value);
      }
      if (nanos.size() > MAX_KEPT) {
        nanos = new ArrayList<>(IntStream.rangeClosed(0, MAX_KEPT / 2).mapToObj(i -> nanos.get(2 * i)).toList());
        stride *= 2;
      }
    }
  }

  private record Spread(int count, double low, double median, double high) {
    static Spread of(Sample sample) {
      double[] sorted = sample.nanos.stream().mapToDouble(Double::doubleValue).sorted().toArray();
      int last = sorted.length - 1;
      return new Spread(sorted.length, sorted[(last + 1) / 4], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2,
          sorted[last - (last + 1) / 4]);
    }

    boolean holds(Spread other) {
      return count >= ENOUGH && low <= other.median && other.median <= high;
    }
  }

  private record Pair(Key key, Spread earlier, Spread newest) {
    boolean isSure() {
      return Math.min(earlier.count, newest.count) >= ENOUGH;
    }

    /** The median of a program with phases can lie in any of them, so the quartiles count too. */
    boolean differs() {
      double ratio = Math.max(earlier.median / newest.median, newest.median / earlier.median);
      return ratio > (key.kind == PointKind.RUN_TIME ? BATCH_TOLERANCE : TOLERANCE)
          && !(earlier.holds(newest) && newest.holds(earlier));
    }

    String describe() {
      return key.point + ": " + (key.kind == PointKind.THROUGHPUT
          ? round(1e9 / earlier.median) + " a second against " + round(1e9 / newest.median)
          : round(earlier.median / 1e6) + " ms against " + round(newest.median / 1e6)) + " now";
    }

    private static String round(double value) {
      return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
    }
  }

  private final Map<Key, Sample> samples = new HashMap<>();

  void add(Window baseline) {
    for (Reading reading : baseline.readings()) {
      String point = reading.point().replace(Reading.GUESS, "");
      // A latency point has a rate too.
      PointKind kind = reading.kind() == PointKind.RUN_TIME ? PointKind.RUN_TIME : PointKind.THROUGHPUT;
      add(new Key(point, kind), (double) reading.nanos() - (double) reading.delayNanos(), reading.count());
      if (reading.kind() == PointKind.LATENCY) {
        add(new Key(point, PointKind.LATENCY), (double) reading.latencyNanos(), reading.count());
      }
    }
  }

  private void add(Key key, double nanos, long count) {
    if (nanos > 0 && count > 0) {
      sampleOf(key).add(nanos / (double) count);
    }
  }

  private Sample sampleOf(Key key) {
    return samples.computeIfAbsent(key, first -> new Sample());
  }

  /** Adds the later half of a run's baselines, since the early ones may be cold. */
  void addWarm(Rates run) {
    run.samples.forEach((key, sample) ->
        sample.nanos.subList(sample.nanos.size() / 2, sample.nanos.size()).forEach(sampleOf(key)::add));
  }

  boolean isEmpty() {
    return samples.isEmpty();
  }

  /** Null if the rates match, or if one side has none. */
  @Nullable Difference differenceFrom(Rates newest) {
    List<Pair> pairs = new ArrayList<>();
    samples.forEach((key, sample) -> {
      Sample other = newest.samples.get(key);
      if (other != null) {
        pairs.add(new Pair(key, Spread.of(sample), Spread.of(other)));
      }
    });
    if (pairs.isEmpty()) {
      return isEmpty() || newest.isEmpty() ? null : new Difference(Difference.Kind.POINTS, "");
    }
    boolean anySure = pairs.stream().anyMatch(Pair::isSure);
    return pairs.stream().filter(pair -> (pair.isSure() || !anySure) && pair.differs())
        .min(Comparator.comparing((Pair pair) -> pair.key.kind).thenComparing(pair -> pair.key.point))
        .map(pair -> new Difference(Difference.Kind.RATE, pair.describe())).orElse(null);
  }
}
