package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Callers;
import dev.whatif.report.internal.Details;
import dev.whatif.report.internal.Json;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.RegionTree;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.util.List;

/** The report for programs. docs/reports.md lists its fields. */
public final class JsonReport {
  private static final int MAX_UNREACHED = 200;

  private final Json json;
  private final Details details;

  private JsonReport(Json json, Details details) {
    this.json = json;
    this.details = details;
  }

  /** Writes one JSON document. */
  public static void write(Profile profile, Appendable out) throws IOException {
    write(List.of(profile), out);
  }

  /** The same for profiles that may have been grouped by facts. */
  public static void write(List<Profile> groups, Appendable out) throws IOException {
    out.append(Json.document(true, json -> {
      if (groups.get(0).group().isEmpty()) {
        new JsonReport(json, groups.get(0).details()).result(groups.get(0).result());
        return;
      }
      json.objects("groups", groups, profile -> {
        json.pairs("facts", profile.group());
        new JsonReport(json, profile.details()).result(profile.result());
      });
    })).append('\n');
  }

  /** The same for a result alone, so without callers, regions and coverage. */
  public static void write(Result result, Appendable out) throws IOException {
    out.append(Json.document(true, json -> new JsonReport(json, new Details()).result(result))).append('\n');
  }

  private void result(Result result) throws IOException {
    json.whole("experiments", result.experiments());
    json.flag("settled", result.settled());
    json.number("progress", result.progress());
    json.number("gcShare", result.gcShare());
    json.objects("points", result.points(), this::point);
    json.objects("verifications", result.verifications(), this::verification);
    json.objects("hotspots", result.hotspots(), this::hotspot);
    json.objects("regions", details.sampled().regions(), this::region);
    json.object("coverage", details.coverage(), coverage -> {
      json.number("tried", coverage.tried());
      json.number("untried", coverage.untried());
    });
    json.objects("unreached", details.unreached().stream().limit(MAX_UNREACHED).toList(), this::hotspot);
    json.objects("runs", result.runs(), this::run);
    json.strings("notes", Words.notes(result));
  }

  private void point(Point point) throws IOException {
    json.string("name", point.name());
    json.constant("kind", point.kind());
    json.number("baselineNanos", point.baselineNanos());
    json.string("caveat", point.caveat());
    json.objects("opportunities", point.opportunities(), opportunity -> opportunity(opportunity, point.kind()));
  }

  private void opportunity(Opportunity opportunity, PointKind kind) throws IOException {
    Place place = Place.of(opportunity);
    json.target(opportunity.target());
    json.string("sourceFile", place.file().isEmpty() ? null : place.file());
    json.constant("verdict", opportunity.verdict());
    json.constant("basis", opportunity.basis());
    json.whole("experiments", opportunity.experiments());
    json.number("impact", opportunity.impact());
    Hotspot ordinary = opportunity.ordinary();
    if (ordinary != null) {
      shares(ordinary);
    }
    json.objects("curve", opportunity.curve(), this::gain);
    if (kind == PointKind.LATENCY) {
      json.objects("p50", opportunity.p50(), this::gain);
      json.objects("p99", opportunity.p99(), this::gain);
    }
    callers(opportunity.target());
  }

  private void hotspot(Hotspot hotspot) throws IOException {
    json.target(hotspot.target());
    shares(hotspot);
    callers(hotspot.target());
  }

  private void callers(Target target) throws IOException {
    Callers callers = details.sampled().callersOf(target);
    json.objects("callers", callers.calls(), this::way);
    json.objects("submitters", callers.submitters(), this::way);
    json.number("submitted", callers.submitted());
  }

  private void way(Callers.Way way) throws IOException {
    json.number("share", way.share());
    json.objects("path", way.lines(), json::target);
  }

  private void region(RegionTree region) throws IOException {
    json.string("name", region.name());
    json.target(region.time().target());
    shares(region.time());
    json.objects("attributes", region.attributes(), this::region);
    json.objects("regions", region.inner(), this::region);
  }

  private void shares(Hotspot hotspot) throws IOException {
    json.number("cpuShare", hotspot.cpuShare());
    json.number("waitShare", hotspot.waitShare());
  }

  private void gain(Gain entry) throws IOException {
    json.number("speedup", entry.speedup());
    json.interval(entry);
  }

  private void verification(Verification verification) throws IOException {
    json.target(verification.target());
    json.string("point", verification.point());
    json.constant("kind", verification.kind());
    json.constant("outcome", verification.outcome());
    json.whole("experiments", verification.experiments());
    json.number("slowdown", verification.slowdown());
    json.number("loss", verification.loss());
    json.number("predicted", verification.predicted());
    json.number("difference", verification.difference());
    json.number("low", verification.low());
    json.number("high", verification.high());
  }

  private void run(RunStart run) throws IOException {
    json.string("run", run.run());
    json.whole("epochMillis", run.epochMillis());
    json.string("program", run.program());
    json.string("build", run.build());
    json.string("jdk", run.jdk());
    json.whole("cores", run.cores());
    json.string("backend", run.backend());
    json.constant("mode", run.mode());
    json.whole("seed", run.seed());
    json.strings("scope", run.scope());
    json.pairs("facts", run.facts());
  }
}
