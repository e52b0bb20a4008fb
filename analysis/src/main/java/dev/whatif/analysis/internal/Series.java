package dev.whatif.analysis.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The observations of one target at one progress point, by speedup. It keeps its last fit until that is out of date. */
final class Series {
  /** Windows that share a baseline are worth less than independent ones. */
  private static final double SHARED_BASELINE_WORTH = 0.7;

  private final Noise noise;
  private final Map<Double, Cell> cells = new TreeMap<>();
  private final Map<Double, Percentiles> percentiles = new TreeMap<>();
  private final Map<Double, Moments> screened = new TreeMap<>();
  private double screenedAt;
  private double squares;
  private double degrees;
  private @Nullable Fit fit;
  private Variance fittedWith = Variance.UNKNOWN;

  Series(Noise noise) {
    this.noise = noise;
  }

  void add(double speedup, double gain, double reach, boolean suspect) {
    cells.computeIfAbsent(rounded(speedup), key -> new Cell(noise)).add(gain, reach, suspect);
    screened.clear();
  }

  void addLatencies(double speedup, List<Long> baseline, List<Long> faster) {
    percentiles.computeIfAbsent(rounded(speedup), key -> new Percentiles()).add(baseline, faster);
  }

  long added(double speedup) {
    Cell cell = cells.get(rounded(speedup));
    return cell == null ? 0 : cell.added();
  }

  /** {@code unit} is the baseline's cost, as a share of the cost that the gains were taken over. */
  List<Measurement> measurements(double unit, int limit) {
    List<Measurement> all = new ArrayList<>();
    cells.forEach((speedup, cell) -> all.addAll(cell.latest(speedup, unit, limit)));
    return all;
  }

  /** Brings the sums up to date with new observations and with the noise that outliers are judged by. */
  void screen() {
    if (!screened.isEmpty() && Math.abs(noise.scale() - screenedAt) <= 0.2 * screenedAt) {
      return;
    }
    screenedAt = noise.scale();
    fit = null;
    squares = 0;
    degrees = 0;
    cells.forEach((speedup, cell) -> {
      Moments moments = cell.moments();
      screened.put(speedup, moments);
      squares += moments.noise();
      degrees += moments.degrees();
    });
  }

  double squares() {
    return squares;
  }

  double degrees() {
    return degrees;
  }

  /** The share of the experiments in which the target ran. */
  double activeShare() {
    return screened.values().stream().mapToDouble(Moments::activeShare).average().orElse(1);
  }

  /** The curve from paired windows. */
  Fit fit(Variance pool) {
    if (fit == null || !pool.isCloseTo(fittedWith)) {
      // Two stalled baselines can agree by chance, so a verdict takes three.
      fit = Fit.of(levels(pool), ownVariance(pool).degrees(), 3);
      fittedWith = pool;
    }
    return fit;
  }

  List<Level> levels(Variance pool) {
    Variance own = ownVariance(pool);
    List<Level> levels = new ArrayList<>();
    screened.forEach((speedup, moments) -> levels.add(Level.paired(speedup, moments, own)));
    return levels;
  }

  /** The curve that these observations give if they are slowdowns. */
  @Nullable SlowdownFit slowdownFit(Variance pool) {
    return SlowdownFit.of(levels(pool), ownVariance(pool).degrees());
  }

  boolean isEmpty() {
    return cells.isEmpty();
  }

  Variance ownVariance(Variance pool) {
    double worth = screened.size() > 1 ? SHARED_BASELINE_WORTH : 1;
    return pool.moderate(worth * squares, worth * degrees);
  }

  /** The curve from whole runs. */
  Fit fit(Variance pool, Moments baselines) {
    Variance own = pool.moderate(squares, degrees);
    List<Level> levels = new ArrayList<>();
    screened.forEach((speedup, moments) -> levels.add(Level.pooled(speedup, moments, baselines, own)));
    return Fit.of(levels, own.degrees(), 2);
  }

  List<Gain> percentileCurve(Percentiles.Rank rank) {
    List<Gain> curve = new ArrayList<>();
    percentiles.forEach((speedup, samples) -> samples.gain(speedup, rank).ifPresent(curve::add));
    return curve;
  }

  /** Whole percents bound the number of cells. */
  private static double rounded(double speedup) {
    return Statistics.clamp(Math.rint(100 * speedup), 1, 100) / 100;
  }
}
