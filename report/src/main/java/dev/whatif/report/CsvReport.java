package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The curves for a spreadsheet: one row for each point, target, statistic and speedup. */
public final class CsvReport {
  private static final String HEADER =
      "point,kind,rank,target,class,method,line,verdict,experiments,impact,cpu_share,wait_share,statistic,speedup,gain,low,high"
          + ",process";

  private CsvReport() {}

  /** Each key that the profiles were grouped by gets a column, after all others. */
  public static void write(List<Profile> groups, Appendable out) throws IOException {
    out.append(HEADER).append(cells(groups.get(0).group().keySet())).append('\n');
    for (Profile profile : groups) {
      write(profile.result(), cells(profile.group().values()), out);
    }
  }

  private static String cells(Collection<String> values) {
    return values.stream().map(value -> "," + text(value)).collect(Collectors.joining());
  }

  private static void write(Result result, String facts, Appendable out) throws IOException {
    for (Point point : result.points()) {
      int rank = 0;
      for (Opportunity each : point.opportunities()) {
        Place place = Place.of(each);
        Hotspot ordinary = each.ordinary();
        rank++;
        String head = String.join(",", text(point.name()), Words.constant(point.kind()), String.valueOf(rank),
            text(place.fullName()), text(place.className()), text(place.method()),
            place.line() > 0 ? String.valueOf(place.line()) : "",
            Words.constant(each.verdict()), String.valueOf(each.experiments()), Words.figure(each.impact()),
            ordinary == null ? "," : Words.figure(ordinary.cpuShare()) + "," + Words.figure(ordinary.waitShare()));
        String tail = "," + text(place.process()) + facts;
        rows(head + ",mean", each.curve(), tail, out);
        rows(head + ",p50", each.p50(), tail, out);
        rows(head + ",p99", each.p99(), tail, out);
      }
    }
  }

  private static void rows(String head, List<Gain> curve, String tail, Appendable out) throws IOException {
    for (Gain entry : curve) {
      out.append(String.join(",", head, Words.figure(entry.speedup()), Words.figure(entry.gain()), Words.figure(entry.low()),
          Words.figure(entry.high()))).append(tail).append('\n');
    }
  }

  /** A spreadsheet runs a cell that begins like a formula, even in quotes, unless an apostrophe comes first. */
  private static String text(@Nullable String value) {
    String shown = value == null ? "" : Words.printable(value);
    String cell = !shown.isBlank() && "=+-@".indexOf(shown.strip().charAt(0)) >= 0 ? "'" + shown : shown;
    return cell.chars().anyMatch(code -> "\",;".indexOf(code) >= 0) ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }
}
