package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verdict;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Highlights;
import dev.whatif.report.internal.Page;
import dev.whatif.report.internal.Page.Tone;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.RegionTree;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report for a terminal. */
public final class TextReport {
  private static final int HOTSPOTS = 5;
  private static final String ORDINARY = "Ordinary profile";
  private static final String INDENT = " ".repeat(8);

  private final Details details;
  private final Sources sources;
  private final Page page;

  private TextReport(Details details, Sources sources, TextStyle style) {
    this.details = details;
    this.sources = sources;
    this.page = new Page(style);
  }

  /** What the report calls the target, as in {@code Cart.java:42}. */
  public static String nameOf(Opportunity opportunity) {
    return Place.of(opportunity).label();
  }

  /** Writes the report, which is never empty. */
  public static void write(Profile profile, Sources sources, TextStyle style, Appendable out) throws IOException {
    out.append(new TextReport(profile.details(), sources, style).report(profile.title(), profile.result()));
  }

  /** The same for a result alone, so without callers, regions and coverage. */
  public static void write(Result result, Sources sources, TextStyle style, Appendable out) throws IOException {
    out.append(new TextReport(new Details(), sources, style).report(Words.title(result), result));
  }

  private String report(String title, Result result) {
    page.add(Tone.HEADING, "whatif: " + title);
    facts(result);
    result.points().forEach(this::point);
    verifications(result.verifications());
    regions(Highlights.leading(result));
    List<Hotspot> unreached = details.unreached();
    List<Hotspot> shown = Highlights.unreached(result, unreached);
    if (Words.isOnlySampled(result) && !shown.isEmpty()) {
      hotspots(ORDINARY, shown, unreached.size() - shown.size(), true);
    } else {
      hotspots("An ordinary profile points at", result.hotspots().stream().limit(HOTSPOTS).toList(), 0, false);
      hotspots("Sampled in scope, but reached by no experiment", shown, unreached.size() - shown.size(), false);
    }
    page.section("Notes", Words.notes(result).stream().flatMap(note -> ("- " + note).lines()).toList());
    return page.toString();
  }

  private void facts(Result result) {
    if (!result.runs().isEmpty()) {
      page.add(Words.setting(result.runs()));
    }
    if (Words.hasRanking(result) && !Words.isImported(result.runs())) {
      page.add((result.settled() ? "Settled." : (int) (100 * result.progress()) + "% settled.")
          + " Garbage collection, which whatif does not speed up, took " + Words.share(result.gcShare()) + " of the run.");
    }
  }

  private void point(Point point) {
    if (point.baselineNanos() == 0 && point.opportunities().isEmpty()) {
      return;
    }
    page.add("");
    page.add(Tone.HEADING, point.name() + ": " + Words.pace(point));
    if (point.caveat() != null) {
      page.add(Tone.WARNING, "  " + point.caveat());
    }
    group(point, Verdict.GAIN, "Worth optimising (95% intervals)", Tone.GOOD);
    group(point, Verdict.CONTENTION, "Contention: more speedup makes it worse", Tone.WARNING);
    group(point, Verdict.NO_EFFECT, "No effect (a gain under " + Words.percent(Verdict.NEGLIGIBLE) + ")", Tone.PLAIN);
    group(point, Verdict.NOT_ENOUGH_DATA, "Not enough data", Tone.PLAIN);
  }

  private void group(Point point, Verdict verdict, String heading, Tone tone) {
    List<Opportunity> shown = Highlights.shown(point, verdict);
    if (shown.isEmpty()) {
      return;
    }
    List<String> sentences = shown.stream().map(each -> Words.sentence(each, point.kind())).toList();
    List<String> columns = shown.stream().map(each -> columns(each, point)).toList();
    int width = Math.max(heading.length() - 2, sentences.stream().mapToInt(Page::width).max().orElse(0)) + 2;
    boolean sampled = shown.get(0).ordinary() != null;
    String header = Page.padded("Curve", Highlights.SPARKLINE_WIDTH + 2) + (sampled ? ORDINARY : "");
    boolean beside = Stream.concat(columns.stream(), Stream.of(header)).allMatch(end -> page.fits(" ".repeat(width + 6) + end));
    page.add("");
    page.add(Tone.HEADING, "  " + Page.padded(heading, width + 4) + (beside ? header : ""));
    for (int i = 0; i < shown.size(); i++) {
      String rank = verdict == Verdict.GAIN ? (i + 1) + "." : "";
      page.add(tone, "  " + Page.padded(rank, 4) + Page.padded(sentences.get(i), width) + (beside ? columns.get(i) : ""));
      if (!beside) {
        page.add(INDENT + columns.get(i));
      }
      if (verdict == Verdict.GAIN || verdict == Verdict.CONTENTION) {
        details(shown.get(i), point.kind());
      }
    }
    long hidden = point.opportunities().stream().filter(each -> each.verdict() == verdict).count() - shown.size();
    if (hidden > 0) {
      page.add(Tone.DETAIL, "      and " + hidden + " more (--format html lists all)");
    }
  }

  private static String columns(Opportunity opportunity, Point point) {
    return Page.padded(Highlights.sparkline(opportunity, point), Highlights.SPARKLINE_WIDTH + 2)
        + (opportunity.ordinary() == null ? "" : Words.shares(opportunity.ordinary()));
  }

  private void details(Opportunity opportunity, PointKind kind) {
    where(opportunity.target(), opportunity.sourceFile()).forEach(row -> page.add(INDENT + row));
    Gain quoted = Highlights.quoted(opportunity);
    list(opportunity.curve().stream().filter(entry -> !entry.equals(quoted))
        .map(entry -> Words.percent(entry.speedup()) + " faster: " + Words.change(entry, kind)).toList());
    List<String> percentiles = new ArrayList<>();
    opportunity.p50().stream().filter(entry -> entry.speedup() == quoted.speedup())
        .forEach(entry -> percentiles.add("p50 " + Words.change(entry, kind)));
    opportunity.p99().stream().filter(entry -> entry.speedup() == quoted.speedup())
        .forEach(entry -> percentiles.add("p99 " + Words.change(entry, kind)));
    if (!percentiles.isEmpty()) {
      page.add(Tone.DETAIL, INDENT + Words.percent(quoted.speedup()) + " faster: " + String.join(", ", percentiles));
    }
  }

  /** A target's method, source and logical callers. */
  private List<String> where(Target target, @Nullable String sourceFile) {
    Place place = Place.of(target, sourceFile);
    List<String> where = new ArrayList<>();
    if (place.line() > 0 && place.method() != null) {
      where.add("in " + place.method());
    }
    sources.line(target, sourceFile).ifPresent(where::add);
    List<String> rows = new ArrayList<>(where.isEmpty() ? List.of() : List.of(String.join(":  ", where)));
    rows.addAll(details.sampled().callersOf(target).rows());
    return rows;
  }

  /** Up to three on a line, and none split between two. */
  private void list(List<String> items) {
    for (int from = 0; from < items.size(); ) {
      int to = Math.min(items.size(), from + 3);
      while (to > from + 1 && !page.fits(INDENT + String.join(", ", items.subList(from, to)))) {
        to--;
      }
      page.add(Tone.DETAIL, INDENT + String.join(", ", items.subList(from, to)));
      from = to;
    }
  }

  private void verifications(List<Verification> verifications) {
    List<String> rows = new ArrayList<>();
    for (Verification each : verifications) {
      rows.add(Words.outcome(each));
      rows.add("    " + Words.figures(each));
    }
    if (verifications.stream().anyMatch(each -> each.outcome() == Verification.Outcome.DISAGREE)) {
      rows.add("Where they disagree, virtual speedup is wrong for that target, and a ranking uses its real slowdowns instead.");
    }
    page.section("Verification", rows);
  }

  private void regions(@Nullable Point point) {
    List<RegionTree.Row> all = RegionTree.rows(details.sampled().regions(), Highlights.ATTRIBUTES_PER_REGION);
    List<RegionTree.Row> shown = all.subList(0, Math.min(Highlights.REGION_ROWS, all.size()));
    int names = shown.stream().mapToInt(row -> 2 * row.depth() + Page.width(row.label())).max().orElse(0) + 3;
    int shares = shown.stream().mapToInt(row -> Words.shares(row.region().time()).length()).max().orElse(0) + 3;
    List<String> rows = new ArrayList<>();
    shown.forEach(row -> rows.add(Page.padded("  ".repeat(row.depth()) + row.label(), names)
        + Page.padded(Words.shares(row.region().time()), shares) + row.outcome(point)));
    addMore(all.size() - shown.size(), rows);
    page.section(point == null ? "Regions" : "Regions, and the " + Words.measure(point.kind()) + " of " + point.name(), rows);
  }

  private void hotspots(String heading, List<Hotspot> shown, int more, boolean inFull) {
    int width = shown.stream().mapToInt(each -> Page.width(name(each))).max().orElse(0);
    List<String> rows = new ArrayList<>();
    for (Hotspot each : shown) {
      rows.add(Page.padded(name(each), width + 3) + Words.shares(each));
      if (inFull) {
        where(each.target(), null).forEach(row -> rows.add("    " + row));
      }
    }
    addMore(more, rows);
    page.section(heading, rows);
  }

  private static void addMore(int more, List<String> rows) {
    if (more > 0 && !rows.isEmpty()) {
      rows.add("and " + more + " more (see --format html)");
    }
  }

  private static String name(Hotspot hotspot) {
    Place place = Place.of(hotspot.target());
    return place.className() == null ? place.label() : place.inProcess(place.fullName());
  }
}
