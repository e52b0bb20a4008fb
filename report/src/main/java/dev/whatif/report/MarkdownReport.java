package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Callers;
import dev.whatif.report.internal.Doubts;
import dev.whatif.report.internal.Highlights;
import dev.whatif.report.internal.Markdown;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.RegionTree;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The report for a pull request. */
public final class MarkdownReport {
  private MarkdownReport() {}

  public static void write(Profile profile, Sources sources, Appendable out) throws IOException {
    Result result = profile.result();
    out.append("## whatif: ").append(Markdown.text(profile.title())).append('\n');
    if (!result.runs().isEmpty()) {
      out.append('\n').append(Markdown.text(Words.setting(result.runs()))).append('\n');
    }
    for (Point point : result.points()) {
      out.append("\n### ").append(Markdown.name(point.name())).append(": ").append(Words.pace(point)).append('\n');
      if (point.caveat() != null) {
        out.append("\n> ").append(Markdown.text(point.caveat())).append('\n');
      }
      List<List<String>> rows = new ArrayList<>();
      for (Verdict verdict : Verdict.values()) {
        for (Opportunity each : Highlights.shown(point, verdict)) {
          rows.add(row(verdict == Verdict.GAIN ? String.valueOf(rows.size() + 1) : "", each, point, sources));
        }
      }
      if (!rows.isEmpty()) {
        out.append(Markdown.table(List.of("#", "Target", "If it were", "Change in " + Words.measure(point.kind())
            + " (95% interval)", "Curve", "Verdict", "Ordinary profile", "Source"), rows));
      }
      out.append(notShown(point.opportunities().size() - rows.size(), "more target"));
    }
    out.append(regions(profile)).append(unreached(profile, sources)).append(callers(profile));
    out.append(Markdown.list("Verification", result.verifications().stream()
        .map(each -> Words.outcome(each) + "; " + Words.figures(each)).toList()));
    out.append(Markdown.list("Notes", Doubts.about(result, profile.details())));
  }

  private static String callers(Profile profile) {
    Stream<Target> targets = Words.isOnlySampled(profile.result())
        ? Highlights.unreached(profile.result(), profile.details().unreached()).stream().map(Hotspot::target)
        : profile.result().points().stream().flatMap(point -> Highlights.shown(point, Verdict.GAIN).stream())
            .map(Opportunity::target).distinct();
    List<List<String>> rows = new ArrayList<>();
    targets.forEach(target -> {
      Callers callers = profile.details().sampled().callersOf(target);
      String name = Markdown.name(Place.of(target).label());
      callers.calls().forEach(way -> rows.add(row(name, "called from", way)));
      callers.submitters().forEach(way -> rows.add(row(name, "submitted from (" + callers.submittedNote() + ")", way)));
    });
    return section("Logical callers", List.of("Target", "How", "Share", "Path, nearest first"), rows);
  }

  private static String regions(Profile profile) {
    Point point = Highlights.leading(profile.result());
    List<RegionTree.Row> all = RegionTree.rows(profile.details().sampled().regions(), Highlights.ATTRIBUTES_PER_REGION);
    String measure = point == null ? "" : "Change in the " + Words.measure(point.kind()) + " of " + Markdown.name(point.name());
    return section("Regions", List.of("Region", "Ordinary profile", measure), all.stream().limit(Highlights.REGION_ROWS)
        .map(row -> List.of("&emsp;".repeat(row.depth()) + Markdown.text(row.label()), Words.shares(row.region().time()),
            row.outcome(point))).toList()) + notShown(all.size() - Highlights.REGION_ROWS, "more row");
  }

  private static String unreached(Profile profile, Sources sources) {
    List<Hotspot> all = profile.details().unreached();
    List<Hotspot> shown = Highlights.unreached(profile.result(), all);
    return section(Words.isOnlySampled(profile.result()) ? "Ordinary profile" : "Sampled in scope, but reached by no experiment",
        List.of("Code", "Share", "Source"), shown.stream().map(each -> List.of(Markdown.name(Place.of(each.target()).label()),
            Words.shares(each), sources.line(each.target(), null).map(Markdown::text).orElse(""))).toList())
        + notShown(shown.isEmpty() ? 0 : all.size() - shown.size(), "smaller one");
  }

  private static String section(String heading, List<String> columns, List<List<String>> rows) {
    return rows.isEmpty() ? "" : "\n### " + heading + "\n" + Markdown.table(columns, rows);
  }

  private static String notShown(int count, String noun) {
    return count > 0 ? "\nNot shown: " + Words.count(count, noun) + ".\n" : "";
  }

  private static List<String> row(String target, String how, Callers.Way way) {
    return List.of(target, how, Words.share(way.share()), Markdown.text(way.text()));
  }

  private static List<String> row(String rank, Opportunity each, Point point, Sources sources) {
    Gain quoted = Highlights.quoted(each);
    String change = Words.change(quoted, point.kind());
    String surprise = Highlights.surprise(each);
    return List.of(rank, Markdown.name(Place.of(each).label()), Words.percent(quoted.speedup()) + " faster",
        each.verdict() == Verdict.GAIN ? "**" + change + "**" : change, Highlights.sparkline(each, point),
        Words.verdict(each.verdict()) + (surprise == null ? "" : ": " + surprise),
        each.ordinary() == null ? "" : Words.shares(each.ordinary()),
        sources.line(each.target(), each.sourceFile()).map(Markdown::text).orElse(""));
  }
}
