package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The report for people. */
public final class TextReport {
  private static final int MAX_RANKED = 10;
  private static final int MAX_OTHERS = 5;
  private static final int MAX_SOURCE_LENGTH = 100;
  /** The speedup that a sentence quotes, where it was tried. */
  private static final double QUOTED_SPEEDUP = 0.5;

  private final Sources sources;
  private final List<String> lines = new ArrayList<>();

  private TextReport(Sources sources) {
    this.sources = sources;
  }

  /** Writes the report, which is never empty. */
  public static void write(Result result, Sources sources, Appendable out) throws IOException {
    TextReport report = new TextReport(sources);
    report.facts(result);
    result.points().forEach(report::point);
    report.verifications(result.verifications());
    report.hotspots(result.hotspots());
    report.section("Notes", Words.notes(result).stream().flatMap(note -> ("- " + note).lines()).toList());
    for (String line : report.lines) {
      out.append(Words.printable(line).stripTrailing()).append('\n');
    }
  }

  private void facts(Result result) {
    List<RunStart> runs = result.runs();
    String experiments = Words.count(result.experiments(), "experiment");
    if (runs.isEmpty()) {
      lines.add("whatif: " + experiments);
    } else {
      lines.add("whatif: " + runs.get(0).program() + ", " + experiments + " in " + Words.count(runs.size(), "run"));
      lines.add("JDK " + all(runs, RunStart::jdk) + ", " + all(runs, run -> Words.count(run.cores(), "core")) + ", "
          + all(runs, RunStart::backend) + " backend, " + all(runs, run -> run.mode().name().toLowerCase(Locale.ROOT)) + " mode"
          + (runs.size() == 1 ? ", seed " + runs.get(0).seed() : ""));
    }
    if (result.points().stream().anyMatch(point -> !point.opportunities().isEmpty())) {
      lines.add((result.settled() ? "Settled." : (int) (100 * result.progress()) + "% settled.")
          + " Garbage collection, which whatif does not speed up, took " + Words.share(result.gcShare()) + " of the run.");
    }
  }

  private static String all(List<RunStart> runs, Function<RunStart, String> fact) {
    return runs.stream().map(fact).distinct().collect(Collectors.joining(" and "));
  }

  private void point(Point point) {
    if (point.baselineNanos() == 0 && point.opportunities().isEmpty()) {
      return;
    }
    lines.add("");
    lines.add(point.name() + ": " + Words.measure(point.kind())
        + (point.baselineNanos() > 0 ? " " + Words.baseline(point.baselineNanos(), point.kind()) : ""));
    if (point.caveat() != null) {
      lines.add("  " + point.caveat());
    }
    group(point, Verdict.GAIN, "Worth optimising (95% intervals)", MAX_RANKED);
    group(point, Verdict.CONTENTION, "Contention: more speedup makes it worse", MAX_OTHERS);
    group(point, Verdict.NO_EFFECT, "No effect (a gain under " + percent(Verdict.NEGLIGIBLE) + ")", MAX_OTHERS);
    group(point, Verdict.NOT_ENOUGH_DATA, "Not enough data", MAX_OTHERS);
  }

  private void group(Point point, Verdict verdict, String heading, int limit) {
    List<Opportunity> all = new ArrayList<>(point.opportunities().stream().filter(each -> each.verdict() == verdict).toList());
    if (all.isEmpty()) {
      return;
    }
    if (verdict == Verdict.NO_EFFECT) {
      // The news here is hot code that does not matter.
      all.sort(Comparator.comparingDouble(each -> each.ordinary() == null ? 0 : -each.ordinary().cpuShare()));
    }
    List<Opportunity> shown = all.subList(0, Math.min(limit, all.size()));
    List<String> sentences = shown.stream().map(each -> sentence(each, point.kind())).toList();
    int width = Math.max(heading.length() - 2, sentences.stream().mapToInt(String::length).max().orElse(0));
    lines.add("");
    lines.add("  " + padded(heading, width + 7) + (shown.get(0).ordinary() == null ? "" : "Ordinary profile"));
    for (int i = 0; i < shown.size(); i++) {
      Opportunity each = shown.get(i);
      String rank = verdict == Verdict.GAIN ? (i + 1) + "." : "";
      Hotspot ordinary = each.ordinary();
      lines.add("  " + padded(rank, 4) + padded(sentences.get(i), width + 3) + (ordinary == null ? "" : Words.shares(ordinary)));
      if (verdict == Verdict.GAIN || verdict == Verdict.CONTENTION) {
        details(each, point.kind());
      }
    }
    if (all.size() > limit) {
      lines.add("      and " + (all.size() - limit) + " more (--format json lists all)");
    }
  }

  private static String sentence(Opportunity opportunity, PointKind kind) {
    Gain entry = quoted(opportunity);
    return Words.place(opportunity.target(), opportunity.sourceFile()) + " " + percent(entry.speedup()) + " faster: "
        + Words.measure(kind) + " " + Words.change(entry, kind);
  }

  private static Gain quoted(Opportunity opportunity) {
    List<Gain> shown = opportunity.curve().stream().filter(entry -> entry.low() > 0).toList();
    return opportunity.verdict() != Verdict.GAIN || shown.isEmpty() ? opportunity.last()
        : Collections.min(shown, Comparator.comparingDouble(entry -> Math.abs(entry.speedup() - QUOTED_SPEEDUP)));
  }

  private void details(Opportunity opportunity, PointKind kind) {
    String indent = " ".repeat(8);
    if (opportunity.target().isLine()) {
      lines.add(indent + "in " + opportunity.target().method()
          + sources.line(opportunity.target(), opportunity.sourceFile()).map(text -> ":  " + shortened(text)).orElse(""));
    }
    Gain quoted = quoted(opportunity);
    List<String> others = opportunity.curve().stream().filter(entry -> !entry.equals(quoted))
        .map(entry -> percent(entry.speedup()) + " faster: " + Words.change(entry, kind)).toList();
    for (int i = 0; i < others.size(); i += 3) {
      lines.add(indent + String.join(", ", others.subList(i, Math.min(others.size(), i + 3))));
    }
    List<String> percentiles = new ArrayList<>();
    opportunity.p50().stream().filter(entry -> entry.speedup() == quoted.speedup())
        .forEach(entry -> percentiles.add("p50 " + Words.change(entry, kind)));
    opportunity.p99().stream().filter(entry -> entry.speedup() == quoted.speedup())
        .forEach(entry -> percentiles.add("p99 " + Words.change(entry, kind)));
    if (!percentiles.isEmpty()) {
      lines.add(indent + percent(quoted.speedup()) + " faster: " + String.join(", ", percentiles));
    }
  }

  private void verifications(List<Verification> verifications) {
    List<String> rows = new ArrayList<>();
    for (Verification each : verifications) {
      rows.add(Words.place(each.target(), null) + " " + percent(each.slowdown()) + " slower, at " + each.point() + " ("
          + Words.measure(each.kind()) + "): " + each.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' '));
      rows.add("    real loss " + points(each.loss()) + "%, predicted gain of undoing it " + points(each.predicted())
          + "%, difference " + points(each.difference()) + " points (" + points(each.low()) + " to " + points(each.high()) + ")");
    }
    if (verifications.stream().anyMatch(each -> each.outcome() == Verification.Outcome.DISAGREE)) {
      rows.add("Where they disagree, the program waits in a way that whatif does not see: do not rely on that target's curve.");
    }
    section("Verification", rows);
  }

  private void hotspots(List<Hotspot> hotspots) {
    List<Hotspot> shown = hotspots.subList(0, Math.min(MAX_OTHERS, hotspots.size()));
    int width = shown.stream().mapToInt(each -> each.target().toString().length()).max().orElse(0);
    section("An ordinary profile points at",
        shown.stream().map(each -> padded(each.target().toString(), width + 3) + Words.shares(each)).toList());
  }

  private void section(String heading, List<String> rows) {
    if (!rows.isEmpty()) {
      lines.add("");
      lines.add(heading);
      rows.forEach(row -> lines.add("  " + row));
    }
  }

  private static String percent(double fraction) {
    return Words.decimal(100 * fraction, 0) + "%";
  }

  private static String points(double fraction) {
    return Words.decimal(100 * fraction, 1);
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MAX_SOURCE_LENGTH ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_SOURCE_LENGTH)) + "...";
  }

  private static String padded(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }
}
