package dev.whatif.report.internal;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Result;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts figures and names into words. */
public final class Words {
  private Words() {}

  /** The result's notes. With no answer and no note, it still says why. */
  public static List<String> notes(Result result) {
    boolean answered = !result.verifications().isEmpty()
        || result.points().stream().anyMatch(point -> !point.opportunities().isEmpty() || point.caveat() != null);
    if (answered || !result.notes().isEmpty()) {
      return result.notes();
    }
    if (result.experiments() == 0) {
      return List.of("The run was too short: no experiment finished. Let the program run longer, or use --runs for a batch job.");
    }
    return List.of(result.points().isEmpty()
        ? "No progress point was visited often enough during an experiment. Choose one that is reached many times a second."
        : "No speedup was measured beside a baseline: the run was too short, or its only speedup was 0.");
  }

  /** The source file's name, guessed from the class where the profile has none. */
  public static String fileName(Target target, @Nullable String sourceFile) {
    if (sourceFile != null) {
      return sourceFile;
    }
    String name = simpleName(target);
    int nested = name.indexOf('$', 1);
    return (nested < 0 ? name : name.substring(0, nested)) + ".java";
  }

  /** As in {@code Cart.java:42} or {@code Cart#total}. */
  public static String place(Target target, @Nullable String sourceFile) {
    return target.isLine() ? fileName(target, sourceFile) + ":" + target.line() : simpleName(target) + "#" + target.method();
  }

  /** What a point measures. */
  public static String measure(PointKind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** As in {@code +31% (28 to 34)}: the change in throughput, latency or run time that a gain means. */
  public static String change(Gain entry, PointKind kind) {
    double value = percent(entry.gain(), kind);
    double one = percent(entry.low(), kind);
    double other = percent(entry.high(), kind);
    int digits = Math.max(Math.abs(one), Math.abs(other)) < 10 ? 1 : 0;
    return (value >= 0 ? "+" : "") + decimal(value, digits) + "% (" + decimal(Math.min(one, other), digits) + " to "
        + decimal(Math.max(one, other), digits) + ")";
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
    double scale = Math.pow(10, digits);
    return String.format(Locale.ROOT, "%." + digits + "f", Math.rint(value * scale) / scale + 0.0);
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

  private static double percent(double gain, PointKind kind) {
    double capped = Math.min(0.999, gain);
    return 100 * (kind == PointKind.THROUGHPUT ? capped / (1 - capped) : -capped);
  }

  private static String simpleName(Target target) {
    return target.className().substring(target.className().lastIndexOf('.') + 1);
  }
}
