package dev.whatif.analysis.internal;

import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Shares strength along a curve. The curve is a line through the origin plus a bend at each speedup; models with no, slight
 * and free bends are averaged by how well each explains the data, so a real kink stays.
 */
final class Smoother {
  /** The standard deviation of a bend, as a share of the curve's size, and each model's prior weight. */
  private static final double[] BENDS = {0, 0.08, 0.4};
  private static final double[] PRIORS = {0.4, 0.25, 0.35};

  private record Model(double logEvidence, List<Estimate> curve) {}

  private record Estimate(double gain, double variance) {}

  private Smoother() {}

  static List<Level> smooth(List<Level> levels) {
    int size = levels.size();
    if (size == 1) {
      return levels;
    }
    double extent = 0;
    for (Level level : levels) {
      extent = Math.max(extent, Math.abs(level.gain()) + Math.sqrt(level.variance()));
    }
    Model[] models = new Model[BENDS.length];
    double best = Double.NEGATIVE_INFINITY;
    for (int m = 0; m < models.length; m++) {
      models[m] = fit(levels, Math.pow(BENDS[m] * extent, 2));
      best = Math.max(best, models[m].logEvidence);
    }
    Level[] smoothed = new Level[size];
    for (int i = 0; i < size; i++) {
      double total = 0;
      double sum = 0;
      double squares = 0;
      for (int m = 0; m < models.length; m++) {
        double weight = PRIORS[m] * Math.exp(models[m].logEvidence - best);
        total += weight;
        Estimate estimate = models[m].curve.get(i);
        sum += weight * estimate.gain;
        squares += weight * (estimate.variance + estimate.gain * estimate.gain);
      }
      Level raw = levels.get(i);
      double gain = sum / total;
      double variance = Math.max(1e-12, squares / total - gain * gain);
      smoothed[i] = new Level(raw.speedup(), raw.count(), gain, variance, 0, raw.reach(), raw.bound());
    }
    return List.of(smoothed);
  }

  /** Generalised least squares for the slope, then the best linear prediction of each bend. */
  private static Model fit(List<Level> levels, double bend) {
    int size = levels.size();
    RealMatrix covariance = new Array2DRowRealMatrix(size, size);
    double[] speedups = new double[size];
    for (int i = 0; i < size; i++) {
      speedups[i] = levels.get(i).speedup();
      for (int j = 0; j < size; j++) {
        // The last factor keeps the matrix regular where nearly all variance is shared.
        covariance.setEntry(i, j, i == j ? levels.get(i).variance() + bend : levels.get(i).covariance(levels.get(j)) * 0.999);
      }
    }
    CholeskyDecomposition factors = new CholeskyDecomposition(covariance, 1e-9, 0);
    RealMatrix precision = factors.getSolver().getInverse();
    double[] weights = precision.operate(speedups);
    double information = 0;
    double slope = 0;
    for (int i = 0; i < size; i++) {
      information += weights[i] * speedups[i];
      slope += weights[i] * levels.get(i).gain();
    }
    slope /= information;
    double[] residuals = new double[size];
    for (int i = 0; i < size; i++) {
      residuals[i] = levels.get(i).gain() - slope * speedups[i];
    }
    double[] pulls = precision.operate(residuals);
    double logEvidence = -Math.log(information) / 2;
    Estimate[] curve = new Estimate[size];
    for (int i = 0; i < size; i++) {
      logEvidence -= residuals[i] * pulls[i] / 2 + Math.log(factors.getL().getEntry(i, i));
      curve[i] = new Estimate(slope * speedups[i] + bend * pulls[i],
          bend - bend * bend * precision.getEntry(i, i) + Math.pow(speedups[i] - bend * weights[i], 2) / information);
    }
    return new Model(logEvidence, List.of(curve));
  }
}
