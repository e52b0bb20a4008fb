package dev.whatif.analysis;

import dev.whatif.profile.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What speeding one target up would do for one progress point.
 *
 * @param experiments how many experiments the curve rests on
 * @param curve an entry for each speedup tried, smallest first; never empty
 * @param p50 the curve of the median latency; empty for other kinds of point, or with too few spans
 * @param p99 likewise, of the 99th percentile
 * @param ordinary the target's share of an ordinary profile; null if there was no survey
 */
public record Opportunity(
    Target target, @Nullable String sourceFile, Verdict verdict, long experiments, List<Gain> curve, List<Gain> p50,
    List<Gain> p99, @Nullable Hotspot ordinary, Basis basis) {
  /** The curve's mean gain over all speedups up to the largest tried. Opportunities are ranked by it. */
  public double impact() {
    double area = 0;
    Gain before = new Gain(0, 0, 0, 0);
    for (Gain entry : curve) {
      area += (entry.speedup() - before.speedup()) * (entry.gain() + before.gain()) / 2;
      before = entry;
    }
    return area / before.speedup();
  }

  /** The curve at any speedup: straight between its entries, and level past the last. */
  public Gain at(double speedup) {
    Gain from = new Gain(0, 0, 0, 0);
    for (Gain to : curve) {
      if (to.speedup() >= speedup) {
        double part = (speedup - from.speedup()) / (to.speedup() - from.speedup());
        return new Gain(speedup, from.gain() + part * (to.gain() - from.gain()), from.low() + part * (to.low() - from.low()),
            from.high() + part * (to.high() - from.high()));
      }
      from = to;
    }
    return from;
  }

  /** The entry at the largest speedup. */
  public Gain last() {
    return curve.get(curve.size() - 1);
  }
}
