package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The curves for a spreadsheet: one row for each point, target, statistic and speedup. */
public final class CsvReport {
  private static final String HEADER =
      "point,kind,rank,target,class,method,line,verdict,experiments,impact,cpu_share,wait_share,statistic,speedup,gain,low,high";

  private CsvReport() {}

  public static void write(Result result, Appendable out) throws IOException {
    out.append(HEADER).append('\n');
    for (Point point : result.points()) {
      int rank = 0;
      for (Opportunity each : point.opportunities()) {
        Place place = Place.of(each);
        Hotspot ordinary = each.ordinary();
        rank++;
        String head = String.join(",", text(point.name()), Words.constant(point.kind()), String.valueOf(rank), text(place.spec()),
            text(place.className()), text(place.method()), place.line() > 0 ? String.valueOf(place.line()) : "",
            Words.constant(each.verdict()), String.valueOf(each.experiments()), Words.figure(each.impact()),
            ordinary == null ? "," : Words.figure(ordinary.cpuShare()) + "," + Words.figure(ordinary.waitShare()));
        rows(head + ",mean", each.curve(), out);
        rows(head + ",p50", each.p50(), out);
        rows(head + ",p99", each.p99(), out);
      }
    }
  }

  private static void rows(String head, List<Gain> curve, Appendable out) throws IOException {
    for (Gain entry : curve) {
      out.append(String.join(",", head, Words.figure(entry.speedup()), Words.figure(entry.gain()), Words.figure(entry.low()),
          Words.figure(entry.high()))).append('\n');
    }
  }

  /** A spreadsheet runs a cell that begins like a formula, even in quotes, unless an apostrophe comes first. */
  private static String text(@Nullable String value) {
    String shown = value == null ? "" : Words.printable(value);
    String cell = !shown.isBlank() && "=+-@".indexOf(shown.strip().charAt(0)) >= 0 ? "'" + shown : shown;
    return cell.chars().anyMatch(code -> "\",;".indexOf(code) >= 0) ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }
}
