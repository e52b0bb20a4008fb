package dev.whatif.report.internal.importing;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.whatif.profile.BadInputException;
import dev.whatif.report.internal.Place;
import java.io.IOException;
import java.io.Reader;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the causal JSON of rocprofiler-systems, once called Omnitrace. */
final class RocprofilerReader {
  private static final Pattern PARAMETERS = Pattern.compile("(?<!operator)\\((?!anonymous namespace).*");

  private RocprofilerReader() {}

  static void read(Reader in, Importer importer) throws IOException {
    try (JsonParser json = Fields.JSON.createParser(in)) {
      try {
        while (json.nextToken() != null) {
          if (json.isExpectedStartArrayToken() && "experiments".equals(json.currentName())) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
              importer.add(trial(Fields.read(json)));
            }
            importer.endRun(Map.of());
          }
        }
      } catch (JsonProcessingException e) {
        throw new BadInputException("line " + json.currentLocation().getLineNr() + ": not valid JSON: "
            + e.getOriginalMessage().replaceFirst(" \\(start marker.*", "") + ".");
      } catch (BadInputException e) {
        throw new BadInputException("line " + json.currentLocation().getLineNr() + ": " + e.getMessage());
      }
    }
  }

  private static Trial trial(Fields fields) {
    String function = PARAMETERS.matcher(fields.values().getOrDefault("selection.info.dfunc", "")).replaceFirst("");
    // An experiment on a whole function names its symbol.
    int line = fields.optional("selection.symbol_address") != 0 ? 0 : (int) Math.max(0, fields.optional("selection.info.line"));
    Trial trial = new Trial(Place.inFile(fields.text("selection.info.file"), function, line),
        fields.number("virtual_speedup") / 100, fields.number("duration"),
        fields.optional("selected") * fields.optional("sampling_period"));
    for (int i = 0; fields.has("progress_points." + i + ".name") || fields.has("progress_points." + i + ".delta"); i++) {
      String point = "progress_points." + i + ".";
      double arrivals = fields.optional(point + "arrival");
      if (arrivals == 0) {
        trial.addVisits(fields.text(point + "name"), fields.number(point + "delta"));
      } else {
        // Only the change in the number of open spans is recorded, and at least one was open.
        trial.addSpans(fields.text(point + "name"), arrivals, Math.max(1, arrivals - fields.optional(point + "departure")));
      }
    }
    return trial;
  }
}
