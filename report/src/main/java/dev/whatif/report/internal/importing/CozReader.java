package dev.whatif.report.internal.importing;

import static dev.whatif.profile.BadInputException.quote;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Limits;
import dev.whatif.profile.Target;
import dev.whatif.report.internal.Place;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Coz's text and JSON Lines, and JCoz's text. */
final class CozReader {
  private static final Pattern LINE = Pattern.compile("(?s)(.*):(\\d{1,9})");
  /** A dotted name that ends like a class, and not in a source file's extension. */
  private static final Pattern CLASS = Pattern.compile("[\\p{L}\\w$.]*?(?<![^.])(?![CHS]$|CPP$|F\\d*$)\\p{Lu}[\\p{L}\\w$]*");
  /** A run that was killed leaves a line unfinished, and the next one's first record follows it. */
  private static final Pattern STARTUP = Pattern.compile("startup\ttime=|\\{\"type\": ?\"startup\"");
  /** The most spans that are taken to have begun before a run's first experiment. */
  private static final int BEGUN_AT_START = 1000;

  private final Importer importer;
  private final Map<String, Target> targets = new HashMap<>();
  private final Map<Target, Long> sampledNanos = new HashMap<>();
  private final Map<String, Double> arrivalsInRun = new HashMap<>();
  private @Nullable Trial trial;
  private long lineNumber = 1;

  CozReader(Importer importer) {
    this.importer = importer;
  }

  void read(Reader in) throws IOException {
    try {
      char[] buffer = new char[1 << 16];
      StringBuilder line = new StringBuilder();
      char previous = 0;
      for (int count; (count = in.read(buffer)) > 0; ) {
        int start = 0;
        for (int end = 0; end < count; end++) {
          if (buffer[end] == '\n' || buffer[end] == '\r') {
            wholeLine(line.append(buffer, start, end - start).toString());
            line.setLength(0);
            lineNumber += previous == '\r' && buffer[end] == '\n' ? 0 : 1;
            start = end + 1;
          }
          previous = buffer[end];
        }
        checkLength(line.append(buffer, start, count - start));
      }
      lastLine(line.toString());
      endRun();
    } catch (JsonProcessingException e) {
      throw new BadInputException("line " + lineNumber + ": not valid JSON: " + e.getOriginalMessage());
    } catch (BadInputException e) {
      throw new BadInputException("line " + lineNumber + ": " + e.getMessage());
    }
  }

  private static void checkLength(CharSequence line) {
    if (line.length() > Limits.MAX_LINE_BYTES) {
      throw new BadInputException("a line can be at most " + Limits.MAX_LINE_BYTES + " characters long.");
    }
  }

  private void wholeLine(String line) throws IOException {
    checkLength(line);
    Matcher startup = STARTUP.matcher(line);
    int joint = line.contains("startup") && startup.find() ? startup.start() : 0;
    lastLine(line.substring(0, joint));
    add(line.substring(joint));
  }

  private void lastLine(String line) throws IOException {
    try {
      add(line);
    } catch (JsonProcessingException | BadInputException cutOff) {
      trial = trial == null || trial.readings.isEmpty() ? null : trial;
    }
  }

  private void add(String line) throws IOException {
    String record = (line.startsWith("\ufeff") ? line.substring(1) : line).strip();
    if (record.isEmpty()) {
      return;
    }
    Fields fields = record.startsWith("{") ? json(record) : text(record);
    switch (fields.text("type").replace('_', '-')) {
      case "startup" -> {
        endRun();
        importer.startRun((long) (fields.optional("time") / 1e6));
      }
      case "experiment" -> {
        endTrial();
        double samples = fields.optional("selected-samples") + fields.optional("selected_samples");
        trial = new Trial(target(fields.text("selected")), fields.number("speedup"), fields.number("duration"),
            samples * Trial.SAMPLE_NANOS);
      }
      case "throughput-point", "progress-point" -> trial().addVisits(fields.text("name"), fields.number("delta"));
      case "latency-point" -> addSpans(fields.text("name"), fields.number("arrivals"), fields.number("difference"));
      // These are running totals, so the last of a run counts.
      case "samples" ->
          sampledNanos.put(target(fields.text("location")), (long) (Math.max(0, fields.number("count")) * Trial.SAMPLE_NANOS));
      case "runtime", "shutdown" -> endTrial();
      default -> throw new BadInputException("unknown record " + quote(fields.text("type")) + ".");
    }
  }

  /** Real files hold counts of open spans that were read from the wrong memory. */
  private void addSpans(String point, double arrivals, double open) {
    double begun = arrivalsInRun.merge(point, Math.max(0, arrivals), Double::sum);
    if (arrivalsInRun.size() > Limits.MAX_POINTS) {
      throw Importer.tooManyPoints();
    }
    // Arrivals between experiments are not recorded, and are taken to be as many at most.
    if (open >= 0 && open <= 2 * begun + BEGUN_AT_START) {
      trial().addSpans(point, arrivals, open);
    } else {
      trial().garbled = true;
    }
  }

  private static Fields json(String record) throws IOException {
    try (JsonParser json = Fields.JSON.createParser(record)) {
      json.nextToken();
      Fields fields = Fields.read(json);
      if (json.nextToken() != null) {
        throw new BadInputException("there is more than one record on the line.");
      }
      return fields;
    }
  }

  private static Fields text(String record) {
    String[] parts = record.split("\t", -1);
    Map<String, String> values = new HashMap<>();
    // A progress point has a field of this name too.
    values.put("type", parts[0]);
    for (String part : parts) {
      int equals = part.indexOf('=');
      if (equals > 0) {
        values.putIfAbsent(part.substring(0, equals), part.substring(equals + 1));
      }
    }
    return new Fields(values);
  }

  private Target target(String name) {
    return targets.computeIfAbsent(name, CozReader::parseTarget);
  }

  private static Target parseTarget(String name) {
    Matcher numbered = LINE.matcher(name);
    int line = numbered.matches() ? Integer.parseInt(numbered.group(2)) : 0;
    if (numbered.matches() && line == 0) {
      // Code that has no line is a place of its own. As a target's line, 0 would stand for all the lines of the file.
      return Place.inFile(name, "", 0);
    }
    String[] parts = numbered.matches() ? new String[] {numbered.group(1)} : name.split("#", 2);
    String method = parts.length > 1 ? parts[1] : "";
    return CLASS.matcher(parts[0]).matches() ? new Target(parts[0], method, line) : Place.inFile(parts[0], method, line);
  }

  private Trial trial() {
    if (trial == null) {
      throw new BadInputException("this progress point follows no experiment.");
    }
    return trial;
  }

  private void endTrial() {
    if (trial != null) {
      importer.add(trial);
      trial = null;
    }
  }

  private void endRun() {
    endTrial();
    importer.endRun(sampledNanos);
    sampledNanos.clear();
    arrivalsInRun.clear();
  }
}
