package dev.whatif.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.whatif.analysis.Gain;
import dev.whatif.analysis.Hotspot;
import dev.whatif.analysis.Opportunity;
import dev.whatif.analysis.Point;
import dev.whatif.analysis.Result;
import dev.whatif.analysis.Verification;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.RunStart;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** The report for programs. docs/reports.md lists its fields. */
public final class JsonReport {
  private interface Fields<T> {
    void write(T item) throws IOException;
  }

  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  /** Writes one JSON document, in ASCII so that no console's encoding can damage it. */
  public static void write(Result result, Appendable out) throws IOException {
    StringWriter text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator json = factory.createGenerator(text).useDefaultPrettyPrinter()) {
      new JsonReport(json).result(result);
    }
    out.append(text.toString()).append('\n');
  }

  private void result(Result result) throws IOException {
    json.writeStartObject();
    json.writeNumberField("experiments", result.experiments());
    json.writeBooleanField("settled", result.settled());
    number("progress", result.progress());
    number("gcShare", result.gcShare());
    objects("points", result.points(), this::point);
    objects("verifications", result.verifications(), this::verification);
    objects("hotspots", result.hotspots(), hotspot -> {
      target(hotspot.target());
      shares(hotspot);
    });
    objects("runs", result.runs(), this::run);
    strings("notes", Words.notes(result));
    json.writeEndObject();
  }

  private void point(Point point) throws IOException {
    json.writeStringField("name", point.name());
    constant("kind", point.kind());
    number("baselineNanos", point.baselineNanos());
    json.writeStringField("caveat", point.caveat());
    objects("opportunities", point.opportunities(), opportunity -> opportunity(opportunity, point.kind()));
  }

  private void opportunity(Opportunity opportunity, PointKind kind) throws IOException {
    target(opportunity.target());
    json.writeStringField("sourceFile", opportunity.sourceFile());
    constant("verdict", opportunity.verdict());
    json.writeNumberField("experiments", opportunity.experiments());
    number("impact", opportunity.impact());
    Hotspot ordinary = opportunity.ordinary();
    if (ordinary != null) {
      shares(ordinary);
    }
    objects("curve", opportunity.curve(), this::gain);
    if (kind == PointKind.LATENCY) {
      objects("p50", opportunity.p50(), this::gain);
      objects("p99", opportunity.p99(), this::gain);
    }
  }

  private void target(Target target) throws IOException {
    json.writeStringField("target", target.toString());
    json.writeStringField("class", target.className());
    json.writeStringField("method", target.method());
    if (target.isLine()) {
      json.writeNumberField("line", target.line());
    } else {
      json.writeNullField("line");
    }
  }

  private void shares(Hotspot hotspot) throws IOException {
    number("cpuShare", hotspot.cpuShare());
    number("waitShare", hotspot.waitShare());
  }

  private void gain(Gain entry) throws IOException {
    number("speedup", entry.speedup());
    number("gain", entry.gain());
    number("low", entry.low());
    number("high", entry.high());
  }

  private void verification(Verification verification) throws IOException {
    target(verification.target());
    json.writeStringField("point", verification.point());
    constant("kind", verification.kind());
    constant("outcome", verification.outcome());
    json.writeNumberField("experiments", verification.experiments());
    number("slowdown", verification.slowdown());
    number("loss", verification.loss());
    number("predicted", verification.predicted());
    number("difference", verification.difference());
    number("low", verification.low());
    number("high", verification.high());
  }

  private void run(RunStart run) throws IOException {
    json.writeStringField("run", run.run());
    json.writeNumberField("epochMillis", run.epochMillis());
    json.writeStringField("program", run.program());
    json.writeStringField("build", run.build());
    json.writeStringField("jdk", run.jdk());
    json.writeNumberField("cores", run.cores());
    json.writeStringField("backend", run.backend());
    constant("mode", run.mode());
    json.writeNumberField("seed", run.seed());
    strings("scope", run.scope());
  }

  private <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void strings(String name, List<String> items) throws IOException {
    json.writeFieldName(name);
    json.writeArray(items.toArray(String[]::new), 0, items.size());
  }

  private void constant(String name, Enum<?> value) throws IOException {
    json.writeStringField(name, value.name().toLowerCase(Locale.ROOT));
  }

  private void number(String name, double value) throws IOException {
    json.writeFieldName(name);
    if (Double.isFinite(value)) {
      json.writeNumber(BigDecimal.valueOf(value).setScale(5, RoundingMode.HALF_EVEN).stripTrailingZeros().toPlainString());
    } else {
      json.writeNull();
    }
  }
}
