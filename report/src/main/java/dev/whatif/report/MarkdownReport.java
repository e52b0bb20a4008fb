package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.report.internal.Doubts;
import dev.whatif.report.internal.Highlights;
import dev.whatif.report.internal.Markdown;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The report for a pull request. */
public final class MarkdownReport {
  private MarkdownReport() {}

  public static void write(Profile profile, Sources sources, Appendable out) throws IOException {
    Result result = profile.result();
    out.append("## whatif: ").append(Markdown.text(Words.title(result))).append('\n');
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
      if (rows.size() < point.opportunities().size()) {
        out.append("\nNot shown: ").append(Words.count((long) point.opportunities().size() - rows.size(), "more target"))
            .append(".\n");
      }
    }
    out.append(Markdown.list("Verification", result.verifications().stream()
        .map(each -> Words.outcome(each) + "; " + Words.figures(each)).toList()));
    out.append(Markdown.list("Notes", Doubts.about(result, profile.details())));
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
