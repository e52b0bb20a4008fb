package dev.whatif.report.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.Facts;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Puts figures and names into words. */
public final class Words {
  /** Stands for a fact that a run does not have. */
  public static final String NO_FACT = "(none)";

  /** A throughput's rise has no bound as its gain nears 1, so a figure past twentyfold would mean nothing. */
  private static final double OPEN_ENDED = 0.95;

  private Words() {}

  /** The result's notes. With no answer and no note, it still says why. */
  public static List<String> notes(Result result) {
    boolean answered = !result.verifications().isEmpty()
        || result.points().stream().anyMatch(point -> !point.opportunities().isEmpty() || point.caveat() != null);
    if (answered || !result.notes().isEmpty()) {
      return result.notes();
    }
    if (isOnlySampled(result)) {
      return List.of("No experiment has finished, so this is an ordinary profile: it shows where time goes, not what would pay.");
    }
    if (result.experiments() == 0) {
      return List.of("The run was too short: no experiment finished. Let the program run longer, or use --runs for a batch job.");
    }
    return List.of(result.points().isEmpty()
        ? "No progress point was visited often enough during an experiment. Choose one that is reached many times a second."
        : "No speedup was measured beside a baseline: the run was too short, or its only speedup was 0.");
  }

  /** Whether there are surveys and nothing else. */
  public static boolean isOnlySampled(Result result) {
    return result.experiments() == 0 && !result.hotspots().isEmpty();
  }

  /** Whether any target has a curve. */
  public static boolean hasRanking(Result result) {
    return result.points().stream().anyMatch(point -> !point.opportunities().isEmpty());
  }

  /** As in {@code shop.jar, 96 experiments in 1 run}. */
  public static String title(Result result) {
    String experiments = isOnlySampled(result) ? "samples only" : count(result.experiments(), "experiment");
    return result.runs().isEmpty() ? experiments
        : result.runs().get(0).program() + ", " + experiments + " in " + count(result.runs().size(), "run");
  }

  /** Whether another tool made these runs. */
  public static boolean isImported(List<RunStart> runs) {
    return runs.stream().anyMatch(run -> run.backend().equals("coz") || run.backend().equals("rocprofiler"));
  }

  /** What the runs used. */
  public static String setting(List<RunStart> runs) {
    if (isImported(runs)) {
      return "Imported from the " + all(runs, RunStart::backend) + " format";
    }
    return "JDK " + all(runs, RunStart::jdk) + ", " + all(runs, run -> count(run.cores(), "core")) + ", "
        + all(runs, RunStart::backend) + " backend, " + all(runs, run -> constant(run.mode())) + " mode"
        + (runs.size() == 1 ? ", seed " + runs.get(0).seed() : "")
        + runs.stream().flatMap(run -> run.facts().keySet().stream()).distinct().sorted().limit(Facts.MAX_FACTS)
            .map(key -> ", " + key + "=" + all(runs, run -> run.facts().getOrDefault(key, NO_FACT)))
            .collect(Collectors.joining());
  }

  /** As in {@code cache=on, size=large}. */
  public static String facts(Map<String, String> facts) {
    return facts.entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
  }

  private static String all(List<RunStart> runs, Function<RunStart, String> fact) {
    return runs.stream().map(fact).distinct().collect(Collectors.joining(" and "));
  }

  /** As in {@code throughput 1000 a second}. */
  public static String pace(Point point) {
    return measure(point.kind()) + (point.baselineNanos() > 0 ? " " + baseline(point.baselineNanos(), point.kind()) : "");
  }

  /** As in {@code Cart.java:42 50% faster: throughput +31% (28 to 34)}. */
  public static String sentence(Opportunity opportunity, PointKind kind) {
    Gain entry = Highlights.quoted(opportunity);
    return Place.of(opportunity).label() + " " + percent(entry.speedup()) + " faster: " + measure(kind) + " "
        + change(entry, kind);
  }

  public static String verdict(Verdict verdict) {
    return switch (verdict) {
      case GAIN -> "Worth optimising";
      case CONTENTION -> "Contention";
      case NO_EFFECT -> "No effect";
      case NOT_ENOUGH_DATA -> "Not enough data";
    };
  }

  /** What was verified, and how that ended. */
  public static String outcome(Verification each) {
    return Place.of(each.target()).label() + " " + percent(each.slowdown()) + " slower, at " + each.point() + " ("
        + measure(each.kind()) + "): " + constant(each.outcome()).replace('_', ' ');
  }

  /** The figures behind the outcome. */
  public static String figures(Verification each) {
    return "real loss " + points(each.loss()) + "%, predicted gain of undoing it " + points(each.predicted()) + "%, difference "
        + points(each.difference()) + " points (" + points(each.low()) + " to " + points(each.high()) + ")";
  }

  private static String points(double fraction) {
    return decimal(100 * fraction, 1);
  }

  /** A fraction as a whole percentage. */
  public static String percent(double fraction) {
    return decimal(100 * fraction, 0) + "%";
  }

  /** As in {@code no_effect}. */
  public static String constant(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  /** A number for programs, to five places. Empty unless it is finite. */
  public static String figure(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    BigDecimal rounded = Math.abs(value) < 1e9 ? BigDecimal.valueOf(Math.round(value * 1e5), 5) : BigDecimal.valueOf(value);
    return rounded.stripTrailingZeros().toPlainString();
  }

  /** What a point measures. */
  public static String measure(PointKind kind) {
    return constant(kind).replace('_', ' ');
  }

  /** As in {@code +31% (28 to 34)}: the change in throughput, latency or run time that a gain means. */
  public static String change(Gain entry, PointKind kind) {
    double value = percent(entry.gain(), kind);
    double one = percent(entry.low(), kind);
    double other = percent(entry.high(), kind);
    int digits = Math.max(Math.abs(one), Math.abs(other)) < 10 ? 1 : 0;
    if (isOpenEnded(entry.gain(), kind)) {
      return "more than +" + decimal(Math.min(one, percent(OPEN_ENDED, kind)), digits) + "%";
    }
    String shown = decimal(value, digits);
    String from = decimal(Math.min(one, other), digits);
    return (shown.startsWith("-") ? "" : "+") + shown + "% (" + from
        + (isOpenEnded(entry.high(), kind) ? " or more" : " to " + decimal(Math.max(one, other), digits)) + ")";
  }

  /** As in {@code 12% CPU, 30% waiting}. */
  public static String shares(Hotspot hotspot) {
    String waiting = hotspot.waitShare() < 0.0005 ? "" : ", " + share(hotspot.waitShare()) + " waiting";
    return share(hotspot.cpuShare()) + " CPU" + waiting;
  }

  /** A fraction as a percentage. */
  public static String share(double fraction) {
    return decimal(100 * fraction, fraction != 0 && Math.abs(fraction) < 0.0995 ? 1 : 0) + "%";
  }

  /** The unchanged program's pace. */
  public static String baseline(double nanos, PointKind kind) {
    if (kind == PointKind.THROUGHPUT) {
      return decimal(1e9 / nanos, nanos > 1e7 ? 1 : 0) + " a second";
    }
    return nanos >= 1e9 ? decimal(nanos / 1e9, 2) + " s" : nanos >= 1e6 ? decimal(nanos / 1e6, 1) + " ms"
        : decimal(nanos / 1e3, nanos >= 1e3 ? 1 : 3) + " us";
  }

  /** As in {@code 1 run} and {@code 2 runs}. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Rounds, and never shows a negative zero. */
  public static String decimal(double value, int digits) {
    return BigDecimal.valueOf((long) Math.rint(value * Math.pow(10, digits)), digits).toPlainString();
  }

  /** Shows control characters as escapes, so that a name cannot steer a terminal. */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints().forEach(code -> {
      int type = Character.getType(code);
      if (type == Character.CONTROL || type == Character.FORMAT || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        shown.append(code == '\t' ? " " : String.format(Locale.ROOT, "\\u%04x", code));
      } else {
        shown.appendCodePoint(code);
      }
    });
    return shown.toString();
  }

  private static boolean isOpenEnded(double gain, PointKind kind) {
    return kind == PointKind.THROUGHPUT && gain >= OPEN_ENDED;
  }

  private static double percent(double gain, PointKind kind) {
    double capped = Math.min(kind == PointKind.THROUGHPUT ? OPEN_ENDED : 1, gain);
    return 100 * (kind == PointKind.THROUGHPUT ? capped / (1 - capped) : -capped);
  }
}
