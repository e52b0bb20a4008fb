package dev.whatif.report.internal.importing;

import static dev.whatif.profile.BadInputException.quote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** One record of another tool's profile, with its values as they were written. */
record Fields(Map<String, String> values) {
  static final JsonFactory JSON = JsonFactory.builder().streamReadConstraints(
      StreamReadConstraints.builder().maxNestingDepth(Limits.MAX_NESTING).maxStringLength(Limits.MAX_LINE_BYTES).build()).build();
  private static final int MAX_FIELDS = 10_000;
  /** An unsigned 64-bit number this large went below zero. */
  private static final double WRAPPED = 0x1p63;

  /** Reads the object at the parser. A nested field's name is its path, as in {@code points.0.name}. */
  static Fields read(JsonParser json) throws IOException {
    Fields fields = new Fields(new HashMap<>());
    fields.gather(json, "");
    return fields;
  }

  private void gather(JsonParser json, String path) throws IOException {
    if (json.currentToken().isStructStart()) {
      boolean array = json.isExpectedStartArrayToken();
      for (int i = 0; !json.nextToken().isStructEnd(); i++) {
        String name = array ? String.valueOf(i) : json.currentName();
        if (!array) {
          json.nextToken();
        }
        gather(json, path.isEmpty() ? name : path + "." + name);
      }
    } else if (json.currentToken() != JsonToken.VALUE_NULL) {
      values.put(path, json.getText());
      if (values.size() > MAX_FIELDS) {
        throw new BadInputException("a record can have at most " + MAX_FIELDS + " fields.");
      }
    }
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  String text(String name) {
    String value = values.get(name);
    if (value == null) {
      throw new BadInputException("the field '" + name + "' is missing.");
    }
    return value;
  }

  /** A number that wrapped around comes back below zero. */
  double number(String name) {
    try {
      double value = new BigDecimal(text(name).strip()).doubleValue();
      return value >= WRAPPED ? -1 : value;
    } catch (NumberFormatException e) {
      throw new BadInputException("expected a number for '" + name + "', but got " + quote(text(name)) + ".");
    }
  }

  /** 0 if the field is missing. */
  double optional(String name) {
    return has(name) ? number(name) : 0;
  }
}
