package dev.whatif.profile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.whatif.profile.Survey.Share;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes entries as lines of a profile, leaving out what is zero or empty. */
final class EntryEncoder {
  private final JsonGenerator json;

  private EntryEncoder(JsonGenerator json) {
    this.json = json;
  }

  /** The entry's line, with its line feed. A survey that is too long for one becomes several that add up to it. */
  static byte[] encode(Entry entry) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream(512);
    try (JsonGenerator json = ProfileFormat.JSON.createGenerator(out)) {
      new EntryEncoder(json).writeAny(entry);
    }
    if (out.size() < Limits.MAX_LINE_BYTES) {
      out.write('\n');
    } else if (entry instanceof Survey survey && survey.shares().size() > 1) {
      List<Share> shares = survey.shares();
      int half = shares.size() / 2;
      out.reset();
      out.write(encode(new Survey(survey.run(), survey.nanos(), survey.cpuNanos(), shares.subList(0, half), survey.contexts(),
          survey.loaded())));
      out.write(encode(new Survey(survey.run(), 0, 0, shares.subList(half, shares.size()))));
    } else {
      throw new IOException("an entry is longer than the limit of " + Limits.MAX_LINE_BYTES + " bytes");
    }
    return out.toByteArray();
  }

  private void writeAny(Entry entry) throws IOException {
    if (entry instanceof Experiment experiment) {
      write(experiment);
    } else if (entry instanceof Survey survey) {
      write(survey);
    } else if (entry instanceof RunStart start) {
      write(start);
    } else if (entry instanceof Note note) {
      write(note);
    } else {
      write((RunEnd) entry);
    }
  }

  private void write(RunStart start) throws IOException {
    begin("start", start);
    field("epochMillis", start.epochMillis());
    field("program", start.program());
    field("build", start.build());
    field("jdk", start.jdk());
    field("cores", start.cores());
    field("backend", start.backend());
    field("mode", start.mode().name().toLowerCase(Locale.ROOT));
    field("seed", start.seed());
    if (!start.scope().isEmpty()) {
      json.writeArrayFieldStart("scope");
      for (String prefix : start.scope()) {
        json.writeString(prefix);
      }
      json.writeEndArray();
    }
    strings("facts", start.facts());
    field("series", start.series().isEmpty() ? null : start.series());
    json.writeEndObject();
  }

  private void strings(String name, Map<String, String> strings) throws IOException {
    if (!strings.isEmpty()) {
      json.writeObjectFieldStart(name);
      for (Map.Entry<String, String> each : strings.entrySet()) {
        field(each.getKey(), each.getValue());
      }
      json.writeEndObject();
    }
  }

  private void write(Survey survey) throws IOException {
    begin("survey", survey);
    field("ns", survey.nanos());
    field("cpu", survey.cpuNanos());
    shares("shares", survey.shares());
    shares("contexts", survey.contexts());
    strings("loaded", survey.loaded());
    json.writeEndObject();
  }

  private void shares(String name, List<Share> shares) throws IOException {
    if (!shares.isEmpty()) {
      json.writeArrayFieldStart(name);
      for (Share share : shares) {
        write(share);
      }
      json.writeEndArray();
    }
  }

  private void targets(String name, List<Target> targets) throws IOException {
    if (!targets.isEmpty()) {
      json.writeArrayFieldStart(name);
      for (Target target : targets) {
        write(target);
      }
      json.writeEndArray();
    }
  }

  private void write(Share share) throws IOException {
    json.writeStartObject();
    field("target", share.target());
    field("cpu", share.cpuNanos());
    field("wait", share.waitNanos());
    targets("callbacks", share.callbacks());
    if (!share.callers().isEmpty()) {
      json.writeArrayFieldStart("callers");
      for (Survey.Caller caller : share.callers()) {
        json.writeStartObject();
        targets("calls", caller.calls());
        targets("submitters", caller.submitters());
        field("ns", caller.nanos());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void write(Experiment experiment) throws IOException {
    begin("experiment", experiment);
    field("target", experiment.target());
    field("file", experiment.sourceFile());
    field("at", experiment.atNanos());
    windows("windows", experiment.windows().stream().filter(window -> window.kind() == Window.Kind.PLAIN).toList());
    // A reader that knows no kinds would take these for baselines and placebos.
    windows("special", experiment.windows().stream().filter(window -> window.kind() != Window.Kind.PLAIN).toList());
    json.writeEndObject();
  }

  private void windows(String name, List<Window> windows) throws IOException {
    if (!windows.isEmpty()) {
      json.writeArrayFieldStart(name);
      for (Window window : windows) {
        write(window);
      }
      json.writeEndArray();
    }
  }

  private void write(Window window) throws IOException {
    json.writeStartObject();
    field("speedup", window.speedup());
    field("slowdown", window.slowdown());
    field("ns", window.nanos());
    field("target", window.targetNanos());
    field("gc", window.gcNanos());
    field("stall", window.stallNanos());
    field("offCore", window.seen().offCoreNanos());
    field("relayed", window.seen().relayedNanos());
    field("added", window.seen().addedNanos());
    field("visits", window.seen().visits());
    field("handOffs", window.seen().handOffs());
    field("wakeUps", window.seen().wakeUps());
    field("kind", window.kind() == Window.Kind.PLAIN ? null : window.kind().name().toLowerCase(Locale.ROOT));
    if (!window.readings().isEmpty()) {
      json.writeArrayFieldStart("readings");
      for (Reading reading : window.readings()) {
        write(reading);
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void write(Reading reading) throws IOException {
    json.writeStartObject();
    field("point", reading.point());
    field("kind", reading.kind() == PointKind.THROUGHPUT ? null : reading.kind().name().toLowerCase(Locale.ROOT));
    field("count", reading.count());
    field("ns", reading.nanos());
    field("delay", reading.delayNanos());
    field("latency", reading.latencyNanos());
    if (!reading.latencies().isEmpty()) {
      json.writeArrayFieldStart("latencies");
      for (long latency : reading.latencies()) {
        json.writeNumber(latency);
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void write(Note note) throws IOException {
    begin("note", note);
    field("text", note.text());
    json.writeEndObject();
  }

  private void write(RunEnd end) throws IOException {
    begin("end", end);
    field("ns", end.nanos());
    field("gc", end.gcNanos());
    json.writeEndObject();
  }

  private void write(Target target) throws IOException {
    json.writeStartObject();
    field("class", target.className());
    field("method", target.method());
    field("line", target.line());
    field("process", target.process().isEmpty() ? null : target.process());
    if (target.inclusive()) {
      json.writeBooleanField("inclusive", true);
    }
    field("within", target.within().isEmpty() ? null : target.within());
    Source source = target.source();
    field("file", source.file().isEmpty() ? null : source.file());
    if (target.isMoved()) {
      field("sourceClass", source.className());
      field("sourceLine", source.line());
    }
    field("inlinedAt", source.inlinedAt().isEmpty() ? null : source.inlinedAt());
    json.writeEndObject();
  }

  private void begin(String type, Entry entry) throws IOException {
    json.writeStartObject();
    field("type", type);
    field("run", entry.run());
  }

  private void field(String name, @Nullable Target target) throws IOException {
    if (target != null) {
      json.writeFieldName(name);
      write(target);
    }
  }

  private void field(String name, @Nullable String value) throws IOException {
    if (value != null) {
      json.writeStringField(name, value);
    }
  }

  private void field(String name, long value) throws IOException {
    if (value != 0) {
      json.writeNumberField(name, value);
    }
  }

  private void field(String name, double value) throws IOException {
    if (value != 0) {
      json.writeNumberField(name, value);
    }
  }
}
