package dev.whatif.report.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks out what a reader should see first. */
public final class Highlights {
  /** The columns of a whole sparkline. */
  public static final int SPARKLINE_WIDTH = 6;

  /** How much of the tree of regions a short report shows. */
  public static final int REGION_ROWS = 40;
  public static final int ATTRIBUTES_PER_REGION = 4;

  private static final String BARS = "▁▂▃▄▅▆▇█";
  private static final int MAX_RANKED = 10;
  private static final int MAX_OTHERS = 5;
  private static final int MAX_SAMPLED = 15;
  private static final double LEAST_SHARE = 0.005;
  /** The speedup that a sentence quotes, where it was tried. */
  private static final double QUOTED_SPEEDUP = 0.5;
  private static final double NOTABLE_SHARE = 0.05;
  private static final double HOT_SHARE = 0.25;
  private static final int FEWEST_TO_DISMISS = 3;

  private Highlights() {}

  /** The few opportunities with this verdict that a short report has room for. */
  public static List<Opportunity> shown(Point point, Verdict verdict) {
    List<Opportunity> all = new ArrayList<>(point.opportunities().stream().filter(each -> each.verdict() == verdict).toList());
    if (verdict == Verdict.NO_EFFECT) {
      // The news here is hot code that does not matter.
      all.sort(Comparator.comparingDouble(each -> each.ordinary() == null ? 0 : -each.ordinary().cpuShare()));
    }
    return all.subList(0, Math.min(verdict == Verdict.GAIN ? MAX_RANKED : MAX_OTHERS, all.size()));
  }

  /** The point that a report shows first: one with a proven gain, or else any with a ranking. */
  public static @Nullable Point leading(Result result) {
    List<Point> ranked = result.points().stream().filter(point -> !point.opportunities().isEmpty()).toList();
    return ranked.stream().filter(point -> !shown(point, Verdict.GAIN).isEmpty()).findFirst()
        .orElse(ranked.isEmpty() ? null : ranked.get(0));
  }

  /** The code that no experiment reached and that a short report has room for. With no experiments, that is the profile. */
  public static List<Hotspot> unreached(Result result, List<Hotspot> all) {
    return all.stream().filter(each -> each.cpuShare() + each.waitShare() >= LEAST_SHARE)
        .limit(Words.isOnlySampled(result) ? MAX_SAMPLED : MAX_OTHERS).toList();
  }

  /** The entry that stands for a curve. */
  public static Gain quoted(Opportunity opportunity) {
    List<Gain> shown = opportunity.curve().stream().filter(entry -> entry.low() > 0).toList();
    return opportunity.verdict() != Verdict.GAIN || shown.isEmpty() ? opportunity.last()
        : Collections.min(shown, Comparator.comparingDouble(entry -> Math.abs(entry.speedup() - QUOTED_SPEEDUP)));
  }

  /** The share of a speedup that reaches the progress point. In a program with one thread it is the share of the time. */
  public static double causalShare(Opportunity opportunity) {
    Gain entry = quoted(opportunity);
    return entry.gain() / entry.speedup();
  }

  /** How an ordinary profile misleads about this target, or null if it does not clearly. */
  public static @Nullable String surprise(Opportunity opportunity) {
    if (opportunity.ordinary() == null) {
      return null;
    }
    double cpu = opportunity.ordinary().cpuShare();
    Gain entry = quoted(opportunity);
    if (opportunity.verdict() == Verdict.GAIN) {
      boolean cold = cpu < HOT_SHARE && entry.low() / entry.speedup() > Math.max(NOTABLE_SHARE, 2 * cpu);
      return cold ? "cold but critical" : null;
    }
    boolean irrelevant = opportunity.verdict() != Verdict.NOT_ENOUGH_DATA
        || (opportunity.experiments() >= FEWEST_TO_DISMISS
            && opportunity.curve().stream().allMatch(each -> each.high() / each.speedup() < cpu / 3));
    return cpu >= NOTABLE_SHARE && irrelevant ? "hot but irrelevant" : null;
  }

  /** The curve from no speedup to its largest, on the scale of the point's best curve. */
  public static String sparkline(Opportunity opportunity, Point point) {
    double[] gains = IntStream.range(0, SPARKLINE_WIDTH)
        .mapToDouble(i -> opportunity.at(opportunity.last().speedup() * i / (SPARKLINE_WIDTH - 1)).gain()).toArray();
    double floor = Arrays.stream(gains).min().orElse(0);
    double top = Math.max(Arrays.stream(gains).max().orElse(0), floor + point.opportunities().get(0).last().gain());
    double span = Math.max(2 * NOTABLE_SHARE, top - floor);
    StringBuilder bars = new StringBuilder();
    for (double gain : gains) {
      bars.append(BARS.charAt((int) Math.round((gain - floor) / span * (BARS.length() - 1))));
    }
    return bars.toString();
  }
}
