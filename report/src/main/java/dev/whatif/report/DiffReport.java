package dev.whatif.report;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Reading;
import dev.whatif.profile.RunStart;
import dev.whatif.report.internal.Details.PointId;
import dev.whatif.report.internal.Highlights;
import dev.whatif.report.internal.Json;
import dev.whatif.report.internal.Markdown;
import dev.whatif.report.internal.Page;
import dev.whatif.report.internal.Page.Tone;
import dev.whatif.report.internal.Words;
import dev.whatif.report.internal.diff.Change;
import dev.whatif.report.internal.diff.Comparer;
import dev.whatif.report.internal.diff.Comparison;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a change gained what was predicted, and where the bottleneck moved. */
public final class DiffReport {
  private static final int MAX_ROWS = 12;
  private static final List<String> HEADINGS = List.of("Target", "Its own time", "Before", "After");

  private final String title;
  private final List<Comparison> comparisons = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Profiles with no progress point in common are a {@link BadInputException}. */
  public DiffReport(Profile before, Profile after) {
    Result old = before.result();
    Result now = after.result();
    title = Words.title(old) + ", then " + Words.title(now);
    RunStart first = old.runs().isEmpty() ? null : old.runs().get(0);
    RunStart second = now.runs().isEmpty() ? null : now.runs().get(0);
    boolean sameCode = first != null && second != null && !first.build().isEmpty() && first.build().equals(second.build())
        && before.loadedTheSameAs(after);
    Map<PointId, Point> later = new LinkedHashMap<>();
    measured(now).forEach(point -> later.put(PointId.of(point), point));
    for (Point point : measured(old)) {
      Point same = later.remove(PointId.of(point));
      same = same != null ? same : renamed(point, later, old);
      if (same == null) {
        notes.add("Only the first profile measured " + point.name() + ".");
      } else {
        comparisons.add(Comparer.compare(
            new Comparer.Build(point, before.details()), new Comparer.Build(same, after.details()), sameCode));
      }
    }
    if (comparisons.isEmpty()) {
      throw new BadInputException(
          "The profiles have no progress point in common: the first measured " + names(old) + ", the second " + names(now) + ".");
    }
    later.values().forEach(point -> notes.add("Only the second profile measured " + point.name() + "."));
    if (second != null && before.details().isOnOtherMachine(second)) {
      notes.add("The profiles differ in their JDK or number of cores, which may explain a change.");
    }
    if (first != null && second != null && first.mode() != second.mode()) {
      notes.add("One profile is of lines and the other of methods, so their targets cannot be matched.");
    }
    before.warnings().forEach(warning -> notes.add("Before: " + warning));
    after.warnings().forEach(warning -> notes.add("After: " + warning));
  }

  private static List<Point> measured(Result result) {
    return result.points().stream().filter(point -> point.baselineNanos() > 0).toList();
  }

  /** Takes the same point under another name from the later points, if only one can be meant. */
  private static @Nullable Point renamed(Point point, Map<PointId, Point> later, Result old) {
    List<PointId> candidates = later.keySet().stream()
        .filter(id -> id.kind() == point.kind() && mayBeSame(id.name(), point.name())
            && old.points().stream().noneMatch(other -> PointId.of(other).equals(id))).toList();
    return candidates.size() == 1 ? later.remove(candidates.get(0)) : null;
  }

  /** A point's line shifts, whatif may have chosen it, and a SPEC may leave out packages. */
  private static boolean mayBeSame(String one, String other) {
    String first = plain(one);
    String second = plain(other);
    boolean specs = first.contains("#") || first.endsWith(":");
    return first.equals(second) || (specs && (shortens(first, second) || shortens(second, first)));
  }

  private static String plain(String name) {
    return name.replace(Reading.GUESS, "").replaceAll(":\\d+", ":").replace('$', '.');
  }

  private static boolean shortens(String spec, String full) {
    return full.endsWith("." + spec);
  }

  private static String names(Result result) {
    List<String> names = measured(result).stream().map(point -> quote(point.name())).toList();
    return names.isEmpty() ? "none" : String.join(" and ", names);
  }

  public void writeText(TextStyle style, Appendable out) throws IOException {
    Page page = new Page(style);
    page.add(Tone.HEADING, "whatif diff: " + title);
    for (Comparison each : comparisons) {
      page.add("");
      page.add(Tone.HEADING, each.after().name() + ": " + paces(each));
      page.add(each.outcome() == Comparison.Outcome.AS_PREDICTED ? Tone.GOOD : Tone.WARNING, "  " + outcome(each));
      page.add("  " + bottleneck(each));
      table(rows(each), page);
    }
    page.section("Notes", notes.stream().map(note -> "- " + note).toList());
    out.append(page.toString());
  }

  /** Where the table is too wide, each cell gets a line. */
  private static void table(List<List<String>> rows, Page page) {
    if (rows.isEmpty()) {
      return;
    }
    List<List<String>> all = Stream.concat(Stream.of(HEADINGS), rows.stream()).toList();
    int[] widths = IntStream.range(0, HEADINGS.size())
        .map(column -> all.stream().mapToInt(row -> Page.width(row.get(column))).max().orElse(0) + 2).toArray();
    List<String> lines = all.stream().map(row -> IntStream.range(0, widths.length)
        .mapToObj(column -> Page.padded(row.get(column), widths[column])).collect(Collectors.joining("", "  ", ""))).toList();
    page.add("");
    if (lines.stream().allMatch(line -> page.fits(line.stripTrailing()))) {
      page.add(Tone.HEADING, lines.get(0));
      lines.stream().skip(1).forEach(page::add);
      return;
    }
    for (List<String> row : rows) {
      page.add("  " + row.get(0) + ": " + row.get(1));
      page.add(Tone.DETAIL, "    before: " + row.get(2));
      page.add(Tone.DETAIL, "    after:  " + row.get(3));
    }
  }

  public void writeMarkdown(Appendable out) throws IOException {
    out.append("## whatif diff: ").append(Markdown.text(title)).append('\n');
    for (Comparison each : comparisons) {
      out.append("\n### " + Markdown.name(each.after().name()) + ": " + paces(each) + "\n\n" + Markdown.text(outcome(each)) + " "
          + Markdown.text(bottleneck(each)) + "\n");
      if (!each.changes().isEmpty()) {
        out.append(Markdown.table(HEADINGS, rows(each).stream().map(row -> row.stream().map(Markdown::text).toList()).toList()));
      }
    }
    out.append(Markdown.list("Notes", notes));
  }

  public void writeJson(Appendable out) throws IOException {
    out.append(Json.document(true, json -> {
      json.objects("points", comparisons, each -> {
        json.string("name", each.after().name());
        json.constant("kind", each.after().kind());
        json.number("beforeNanos", each.before().baselineNanos());
        json.number("afterNanos", each.after().baselineNanos());
        json.object("measured", each.measured(), json::interval);
        json.object("predicted", each.predicted(), json::interval);
        json.constant("outcome", each.outcome());
        json.objects("targets", each.changes(), change -> {
          json.number("speedup", change.speedup());
          json.object("before", change.from(), side -> side(side, json));
          json.object("after", change.to(), side -> side(side, json));
        });
      });
      json.strings("notes", notes);
    })).append('\n');
  }

  private static void side(Change.Side side, Json json) throws IOException {
    json.target(side.target());
    json.number("rank", side.rank() == 0 ? Double.NaN : side.rank());
    json.string("verdict", side.opportunity() == null ? null : Words.constant(side.opportunity().verdict()));
    json.number("impact", side.opportunity() == null ? Double.NaN : side.opportunity().impact());
  }

  private static String paces(Comparison each) {
    return Words.pace(each.before()) + ", now " + Words.baseline(each.after().baselineNanos(), each.after().kind());
  }

  private static String outcome(Comparison each) {
    PointKind kind = each.after().kind();
    String figures = "Measured " + Words.change(each.measured(), kind)
        + (each.predicted() == null ? "" : ", predicted " + Words.change(each.predicted(), kind));
    return figures + switch (each.outcome()) {
      case AS_PREDICTED -> ": the change gained what was predicted.";
      case LESS_THAN_PREDICTED -> ": the change gained less than was predicted.";
      case MORE_THAN_PREDICTED -> ": the change gained more than was predicted.";
      case NOT_ENOUGH_DATA -> ": too uncertain to compare. Run both for longer.";
      case NO_PREDICTION -> ". No target with a curve got clearly faster, so there is no prediction to check.";
    };
  }

  private static String bottleneck(Comparison each) {
    Change old = each.oldBottleneck();
    Change now = each.newBottleneck();
    if (now == null) {
      return "No target is shown to be worth optimising now.";
    }
    if (old == null || old.equals(now)) {
      return "The bottleneck is " + (old == null ? "now " : "still ") + now.label() + ".";
    }
    return "The bottleneck moved from " + Objects.requireNonNull(old.from()).label() + " to " + now.label() + ".";
  }

  private static List<List<String>> rows(Comparison each) {
    return each.changes().stream().limit(MAX_ROWS).map(change -> List.of(change.label(), ownTime(change),
        standing(change.from(), each.after().kind()), standing(change.to(), each.after().kind()))).toList();
  }

  private static String ownTime(Change change) {
    if (change.speedup() == 0) {
      return change.from() == null ? "new" : "no clear change";
    }
    return Words.percent(Math.abs(change.speedup())) + (change.speedup() > 0 ? " faster" : " slower");
  }

  private static String standing(Change.@Nullable Side side, PointKind kind) {
    if (side == null || side.opportunity() == null) {
      return side == null ? "not seen" : "not tried";
    }
    Gain quoted = Highlights.quoted(side.opportunity());
    return side.rank() == 0 ? Words.verdict(side.opportunity().verdict()).toLowerCase(Locale.ROOT)
        : "#" + side.rank() + ": " + Words.change(quoted, kind) + " at " + Words.percent(quoted.speedup());
  }
}
