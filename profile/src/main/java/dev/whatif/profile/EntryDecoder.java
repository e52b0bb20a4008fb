package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.whatif.profile.Survey.Share;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one line of a profile. A missing field is zero or empty, and an unknown one is skipped. */
final class EntryDecoder {
  private final JsonParser json;

  EntryDecoder(JsonParser json) {
    this.json = json;
  }

  /** The line's entry, or null for a header. */
  @Nullable Entry line() throws IOException {
    json.nextToken();
    expect(JsonToken.START_OBJECT, "an object");
    if (!nextField() || !json.currentName().equals("type")) {
      throw new BadInputException("the first field must be 'type'.");
    }
    Entry entry = switch (string()) {
      case ProfileFormat.NAME -> {
        header();
        yield null;
      }
      case "start" -> runStart();
      case "survey" -> survey();
      case "experiment" -> experiment();
      case "note" -> note();
      case "end" -> runEnd();
      default -> throw new BadInputException("unknown type " + quote(string()) + ".");
    };
    if (json.nextToken() != null) {
      throw new BadInputException("there is more than one entry on the line.");
    }
    return entry;
  }

  private void header() throws IOException {
    long version = 0;
    while (nextField()) {
      version = json.currentName().equals("version") ? number() : version;
      json.skipChildren();
    }
    if (version != ProfileFormat.VERSION) {
      throw new BadInputException("this is format version " + version + ", and this whatif reads version " + ProfileFormat.VERSION
          + (version > ProfileFormat.VERSION ? ". Use a newer whatif." : "."));
    }
  }

  private RunStart runStart() throws IOException {
    String run = null;
    long epochMillis = 0;
    String program = "";
    String build = "";
    String jdk = "";
    int cores = 0;
    String backend = "";
    Mode mode = Mode.LINE;
    long seed = 0;
    List<String> scope = List.of();
    Map<String, String> facts = Map.of();
    String series = "";
    while (nextField()) {
      switch (json.currentName()) {
        case "run" -> run = string();
        case "epochMillis" -> epochMillis = number();
        case "program" -> program = string();
        case "build" -> build = string();
        case "jdk" -> jdk = string();
        case "cores" -> cores = smallNumber();
        case "backend" -> backend = string();
        case "mode" -> mode = OptionValues.choice(string(), Mode.values());
        case "seed" -> seed = number();
        case "scope" -> scope = list(this::string);
        case "facts" -> facts = strings();
        case "series" -> series = string();
        default -> json.skipChildren();
      }
    }
    return new RunStart(required(run, "run"), epochMillis, program, build, jdk, cores, backend, mode, seed, scope, facts, series);
  }

  private Map<String, String> strings() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    Map<String, String> strings = new TreeMap<>();
    while (nextField()) {
      strings.put(json.currentName(), string());
    }
    return Collections.unmodifiableMap(strings);
  }

  private Survey survey() throws IOException {
    String run = null;
    long nanos = 0;
    long cpuNanos = 0;
    List<Share> shares = List.of();
    List<Share> contexts = List.of();
    Map<String, String> loaded = Map.of();
    while (nextField()) {
      switch (json.currentName()) {
        case "run" -> run = string();
        case "ns" -> nanos = number();
        case "cpu" -> cpuNanos = number();
        case "shares" -> shares = list(this::share);
        case "contexts" -> contexts = list(this::share);
        case "loaded" -> loaded = strings();
        default -> json.skipChildren();
      }
    }
    return new Survey(required(run, "run"), nanos, cpuNanos, shares, contexts, loaded);
  }

  private Share share() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    Target target = null;
    long cpuNanos = 0;
    long waitNanos = 0;
    List<Target> callbacks = List.of();
    List<Survey.Caller> callers = List.of();
    while (nextField()) {
      switch (json.currentName()) {
        case "target" -> target = target();
        case "cpu" -> cpuNanos = number();
        case "wait" -> waitNanos = number();
        case "callbacks" -> callbacks = list(this::target);
        case "callers" -> callers = list(this::caller);
        default -> json.skipChildren();
      }
    }
    return new Share(required(target, "target"), cpuNanos, waitNanos, callbacks, callers);
  }

  private Survey.Caller caller() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    List<Target> calls = List.of();
    List<Target> submitters = List.of();
    long nanos = 0;
    while (nextField()) {
      switch (json.currentName()) {
        case "calls" -> calls = list(this::target);
        case "submitters" -> submitters = list(this::target);
        case "ns" -> nanos = number();
        default -> json.skipChildren();
      }
    }
    return new Survey.Caller(calls, submitters, nanos);
  }

  private Experiment experiment() throws IOException {
    String run = null;
    Target target = null;
    String sourceFile = null;
    long atNanos = 0;
    List<Window> windows = List.of();
    List<Window> special = List.of();
    while (nextField()) {
      switch (json.currentName()) {
        case "run" -> run = string();
        case "target" -> target = target();
        case "file" -> sourceFile = string();
        case "at" -> atNanos = number();
        case "windows" -> windows = list(this::window);
        case "special" -> special = list(this::window);
        default -> json.skipChildren();
      }
    }
    if (target != null && sourceFile != null && target.source().file().isEmpty()) {
      target = target.writtenAt(new Source(target.className(), sourceFile, target.line()));
    }
    return new Experiment(required(run, "run"), target, sourceFile, atNanos,
        Stream.concat(windows.stream(), special.stream()).toList());
  }

  private Window window() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    double speedup = 0;
    double slowdown = 0;
    long nanos = 0;
    long targetNanos = 0;
    long gcNanos = 0;
    long stallNanos = 0;
    long offCoreNanos = 0;
    long relayedNanos = 0;
    long addedNanos = 0;
    long visits = 0;
    long handOffs = 0;
    long wakeUps = 0;
    Window.Kind kind = Window.Kind.PLAIN;
    List<Reading> readings = List.of();
    while (nextField()) {
      switch (json.currentName()) {
        case "speedup" -> speedup = share(1);
        case "slowdown" -> slowdown = share(Double.MAX_VALUE);
        case "ns" -> nanos = number();
        case "target" -> targetNanos = number();
        case "gc" -> gcNanos = number();
        case "stall" -> stallNanos = number();
        case "offCore" -> offCoreNanos = number();
        case "relayed" -> relayedNanos = number();
        case "added" -> addedNanos = number();
        case "visits" -> visits = number();
        case "handOffs" -> handOffs = number();
        case "wakeUps" -> wakeUps = number();
        case "kind" -> kind = OptionValues.choice(string(), Window.Kind.values());
        case "readings" -> readings = list(this::reading);
        default -> json.skipChildren();
      }
    }
    return new Window(speedup, slowdown, nanos, targetNanos, gcNanos, stallNanos, readings,
        new Window.Seen(offCoreNanos, relayedNanos, addedNanos, visits, handOffs, wakeUps), kind);
  }

  private Reading reading() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    String point = null;
    PointKind kind = PointKind.THROUGHPUT;
    long count = 0;
    long nanos = 0;
    long delayNanos = 0;
    long latencyNanos = 0;
    List<Long> latencies = List.of();
    while (nextField()) {
      switch (json.currentName()) {
        case "point" -> point = string();
        case "kind" -> kind = OptionValues.choice(string(), PointKind.values());
        case "count" -> count = number();
        case "ns" -> nanos = number();
        case "delay" -> delayNanos = number();
        case "latency" -> latencyNanos = number();
        case "latencies" -> latencies = list(this::number);
        default -> json.skipChildren();
      }
    }
    return new Reading(required(point, "point"), kind, count, nanos, delayNanos, latencyNanos, latencies);
  }

  private Note note() throws IOException {
    String run = null;
    String text = null;
    while (nextField()) {
      switch (json.currentName()) {
        case "run" -> run = string();
        case "text" -> text = string();
        default -> json.skipChildren();
      }
    }
    return new Note(required(run, "run"), required(text, "text"));
  }

  private RunEnd runEnd() throws IOException {
    String run = null;
    long nanos = 0;
    long gcNanos = 0;
    while (nextField()) {
      switch (json.currentName()) {
        case "run" -> run = string();
        case "ns" -> nanos = number();
        case "gc" -> gcNanos = number();
        default -> json.skipChildren();
      }
    }
    return new RunEnd(required(run, "run"), nanos, gcNanos);
  }

  private Target target() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    String className = null;
    String method = null;
    int line = 0;
    String process = "";
    boolean inclusive = false;
    String within = "";
    String file = "";
    String sourceClass = null;
    int sourceLine = 0;
    String inlinedAt = "";
    while (nextField()) {
      switch (json.currentName()) {
        case "class" -> className = string();
        case "method" -> method = string();
        case "line" -> line = smallNumber();
        case "inclusive" -> inclusive = json.getBooleanValue();
        case "process" -> process = string();
        case "within" -> within = string();
        case "file" -> file = string();
        case "sourceClass" -> sourceClass = string();
        case "sourceLine" -> sourceLine = smallNumber();
        case "inlinedAt" -> inlinedAt = string();
        default -> json.skipChildren();
      }
    }
    String name = required(className, "class");
    Source source = new Source(sourceClass == null ? name : sourceClass, file, sourceLine == 0 ? line : sourceLine, inlinedAt);
    return new Target(name, required(method, "method"), line, inclusive, within, process, source);
  }

  /** Moves to the value of the next field that is not null. */
  private boolean nextField() throws IOException {
    while (json.nextFieldName() != null) {
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        return true;
      }
    }
    return false;
  }

  private String string() throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    return json.getText();
  }

  private long number() throws IOException {
    expect(JsonToken.VALUE_NUMBER_INT, "a whole number");
    return json.getLongValue();
  }

  private int smallNumber() throws IOException {
    expect(JsonToken.VALUE_NUMBER_INT, "a whole number");
    return json.getIntValue();
  }

  private double share(double most) throws IOException {
    double share = json.currentToken().isNumeric() ? json.getDoubleValue() : -1;
    if (share < 0 || share > most) {
      throw unexpected("a fraction");
    }
    return share;
  }

  private <T> List<T> list(Element<T> element) throws IOException {
    expect(JsonToken.START_ARRAY, "an array");
    List<T> list = new ArrayList<>(4);
    while (json.nextToken() != JsonToken.END_ARRAY) {
      list.add(element.read());
    }
    return Collections.unmodifiableList(list);
  }

  private void expect(JsonToken token, String what) throws IOException {
    if (json.currentToken() != token) {
      throw unexpected(what);
    }
  }

  private BadInputException unexpected(String what) throws IOException {
    String field = json.currentName() == null ? "" : " for " + quote(json.currentName());
    return new BadInputException("expected " + what + field + ", but got " + quote(String.valueOf(json.getText())) + ".");
  }

  private static <T> T required(@Nullable T value, String field) {
    if (value == null) {
      throw new BadInputException("the field '" + field + "' is missing.");
    }
    return value;
  }

  private interface Element<T> {
    T read() throws IOException;
  }
}
