package dev.whatif.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Callers;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Doubts;
import dev.whatif.report.internal.Highlights;
import dev.whatif.report.internal.Json;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.RegionTree;
import dev.whatif.report.internal.Timeline;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report as one web page that needs no other file. The page's scripts draw what is worked out here. */
public final class HtmlReport {
  private static final Pattern INCLUDE = Pattern.compile("\\{\\{([^}]+)}}");
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final int CONTEXT_LINES = 5;
  private static final int MAX_UNREACHED = 100;
  /** Targets past this rank show fewer measurements, which keeps the page of a huge profile small. */
  private static final int FULLY_SHOWN = 50;
  private static final int MEASUREMENTS = 24;
  private static final int FEW_MEASUREMENTS = 4;

  private final Profile profile;
  private final Sources sources;
  private final Json json;
  private final Map<Target, Integer> indexes = new HashMap<>();

  private HtmlReport(Profile profile, Sources sources, Json json) {
    this.profile = profile;
    this.sources = sources;
    this.json = json;
  }

  public static void write(Profile profile, Sources sources, Appendable out) throws IOException {
    write(List.of(profile), sources, out);
  }

  /** The page shows one of the groups at a time. */
  public static void write(List<Profile> groups, Sources sources, Appendable out) throws IOException {
    String template = resource("report.html");
    Matcher include = INCLUDE.matcher(template);
    int from = 0;
    while (include.find()) {
      String name = include.group(1);
      out.append(template, from, include.start()).append(name.equals("data")
          ? Json.document(false, json -> json.objects("groups", groups, each -> new HtmlReport(each, sources, json).data()))
          : resource(name.replace("uplot/", UPLOT)));
      from = include.end();
    }
    out.append(template, from, template.length());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private void data() throws IOException {
    Result result = profile.result();
    Details details = profile.details();
    List<Hotspot> unreached = details.unreached();
    List<Hotspot> listed = unreached.subList(0, Math.min(MAX_UNREACHED, unreached.size()));
    text("title", profile.title());
    text("group", Words.facts(profile.group()));
    json.flag("onlySampled", Words.isOnlySampled(result));
    text("setting", result.runs().isEmpty() ? "" : Words.setting(result.runs()));
    texts("doubts", Doubts.about(result, details));
    texts("verifications",
        result.verifications().stream().map(each -> Words.outcome(each) + "; " + Words.figures(each)).toList());
    json.objects("targets", targets(result, listed), this::target);
    json.objects("points", result.points(), this::point);
    json.objects("hotspots", result.hotspots(), this::hotspot);
    json.objects("unreached", listed, this::hotspot);
    json.whole("moreUnreached", (long) unreached.size() - listed.size());
    json.objects("regions", RegionTree.rows(details.sampled().regions(), Integer.MAX_VALUE), row -> {
      text("label", row.label());
      json.whole("depth", row.depth());
      json.flag("attribute", row.attribute());
      hotspot(row.region().time());
    });
    json.object("coverage", details.coverage(), coverage -> {
      json.number("tried", coverage.tried());
      json.number("untried", coverage.untried());
    });
    json.object("timeline", details.timeline(), this::timeline);
  }

  /** In the order of their files, so that each file is read once. */
  private List<Map.Entry<Target, Place>> targets(Result result, List<Hotspot> unreached) {
    Map<Target, Place> places = new HashMap<>();
    result.points().forEach(point -> point.opportunities().forEach(each -> places.put(each.target(), Place.of(each))));
    Stream.concat(result.hotspots().stream(), unreached.stream())
        .forEach(each -> places.putIfAbsent(each.target(), Place.of(each.target())));
    List<Map.Entry<Target, Place>> targets = places.entrySet().stream()
        .sorted(Comparator.comparing((Map.Entry<Target, Place> each) -> each.getKey().className())
            .thenComparingInt(each -> each.getKey().line())).toList();
    targets.forEach(each -> indexes.put(each.getKey(), indexes.size()));
    return targets;
  }

  private int indexOf(@Nullable Target target) {
    return indexes.getOrDefault(target, -1);
  }

  private void target(Map.Entry<Target, Place> target) throws IOException {
    Place place = target.getValue();
    text("label", place.label());
    text("spec", place.inProcess(place.fullName()));
    text("package", place.parent());
    text("class", Objects.requireNonNullElse(place.className(), place.file()));
    text("method", place.method());
    json.flag("region", target.getKey().isRegion());
    json.flag("inclusive", target.getKey().inclusive());
    json.whole("line", place.line());
    json.object("source", sources.around(place, CONTEXT_LINES).orElse(null), excerpt -> {
      json.whole("first", excerpt.first());
      texts("lines", excerpt.lines().stream().map(line -> line.replace("\t", "    ")).toList());
    });
    Callers callers = profile.details().sampled().callersOf(target.getKey());
    json.objects("callers", callers.calls(), this::way);
    json.objects("submitters", callers.submitters(), this::way);
    text("submitted", callers.submitters().isEmpty() ? null : callers.submittedNote());
  }

  private void way(Callers.Way way) throws IOException {
    json.number("share", way.share());
    json.objects("lines", way.lines(), line -> {
      text("label", Place.of(line).label());
      text("method", line.method());
      text("text", sources.line(line, null).orElse(null));
    });
  }

  private void hotspot(Hotspot hotspot) throws IOException {
    json.whole("target", indexOf(hotspot.target()));
    ordinary(hotspot);
  }

  private void point(Point point) throws IOException {
    text("name", point.name());
    text("measure", Words.measure(point.kind()));
    text("pace", Words.pace(point));
    text("caveat", point.caveat());
    Set<Opportunity> leading = new HashSet<>(point.opportunities().stream().limit(FULLY_SHOWN).toList());
    json.objects("opportunities", point.opportunities(),
        each -> opportunity(point, each, leading.contains(each) ? MEASUREMENTS : FEW_MEASUREMENTS));
  }

  private void opportunity(Point point, Opportunity each, int measurements) throws IOException {
    json.whole("target", indexOf(each.target()));
    json.constant("verdict", each.verdict());
    text("verdictText", Words.verdict(each.verdict()));
    text("surprise", Highlights.surprise(each));
    json.whole("experiments", each.experiments());
    json.number("impact", each.impact());
    json.number("causal", Highlights.causalShare(each));
    json.whole("quoted", each.curve().indexOf(Highlights.quoted(each)));
    if (each.ordinary() != null) {
      ordinary(each.ordinary());
    }
    curve("curve", each.curve(), point.kind());
    curve("p50", each.p50(), point.kind());
    curve("p99", each.p99(), point.kind());
    json.objects("measured", profile.measurements(point, each.target(), measurements), measurement -> {
      json.number("x", measurement.speedup());
      json.number("y", measurement.gain());
      if (measurement.outlier()) {
        json.flag("outlier", true);
      }
    });
  }

  private void ordinary(Hotspot hotspot) throws IOException {
    json.number("cpu", hotspot.cpuShare());
    json.number("wait", hotspot.waitShare());
    text("ordinary", Words.shares(hotspot));
  }

  private void curve(String name, List<Gain> curve, PointKind kind) throws IOException {
    json.objects(name, curve, entry -> {
      json.number("speedup", entry.speedup());
      json.interval(entry);
      text("change", Words.change(entry, kind));
    });
  }

  /** The runs are laid end to end, in seconds. */
  private void timeline(Timeline timeline) throws IOException {
    Map<String, Double> starts = new HashMap<>();
    double seconds = 0;
    List<String> runs = Stream.concat(profile.result().runs().stream().map(RunStart::run),
        timeline.marks().stream().map(Timeline.Mark::run)).distinct().toList();
    for (String run : runs) {
      starts.put(run, seconds);
      seconds += timeline.nanosOf(run) / 1e9;
    }
    json.number("seconds", seconds);
    json.whole("runs", runs.size());
    json.whole("stride", timeline.stride());
    json.objects("marks", timeline.marks(), mark -> {
      json.number("at", starts.getOrDefault(mark.run(), 0.0) + mark.atNanos() / 1e9);
      json.number("length", mark.nanos() / 1e9);
      json.number("target", mark.target() == null ? Double.NaN : indexOf(mark.target()));
      json.flag("disturbed", mark.disturbed());
    });
  }

  private void text(String name, @Nullable String value) throws IOException {
    json.string(name, value == null ? null : Words.printable(value));
  }

  private void texts(String name, List<String> values) throws IOException {
    json.strings(name, values.stream().map(Words::printable).toList());
  }
}
