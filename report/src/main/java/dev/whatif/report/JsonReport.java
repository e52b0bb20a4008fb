package dev.whatif.report;

import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.report.internal.Json;
import dev.whatif.report.internal.Place;
import dev.whatif.report.internal.Words;
import java.io.IOException;

/** The report for programs. docs/reports.md lists its fields. */
public final class JsonReport {
  private final Json json;

  private JsonReport(Json json) {
    this.json = json;
  }

  /** Writes one JSON document. */
  public static void write(Result result, Appendable out) throws IOException {
    out.append(Json.document(true, json -> new JsonReport(json).result(result))).append('\n');
  }

  private void result(Result result) throws IOException {
    json.whole("experiments", result.experiments());
    json.flag("settled", result.settled());
    json.number("progress", result.progress());
    json.number("gcShare", result.gcShare());
    json.objects("points", result.points(), this::point);
    json.objects("verifications", result.verifications(), this::verification);
    json.objects("hotspots", result.hotspots(), hotspot -> {
      json.target(hotspot.target());
      shares(hotspot);
    });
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
    json.string("sourceFile", place.className() == null ? place.file() : opportunity.sourceFile());
    json.constant("verdict", opportunity.verdict());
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
  }
}
