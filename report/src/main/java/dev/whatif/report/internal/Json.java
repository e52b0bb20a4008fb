package dev.whatif.report.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.whatif.analysis.Gain;
import dev.whatif.profile.Target;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one JSON document, in ASCII so that no console's encoding can damage it. */
public final class Json {
  private final JsonGenerator generator;

  /** Writes the fields of one object. */
  public interface Fields<T> {
    void write(T item) throws IOException;
  }

  private Json(JsonGenerator generator) {
    this.generator = generator;
  }

  /** The text of an object with these fields. */
  public static String document(boolean indented, Fields<Json> fields) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build().createGenerator(text)) {
      if (indented) {
        out.useDefaultPrettyPrinter();
      }
      out.writeStartObject();
      fields.write(new Json(out));
      out.writeEndObject();
    }
    // A document may be put into a web page, where this would let a name end the script.
    return text.toString().replace("<", "\\u003c");
  }

  public <T> void objects(String name, List<T> items, Fields<T> fields) throws IOException {
    generator.writeArrayFieldStart(name);
    for (T item : items) {
      generator.writeStartObject();
      fields.write(item);
      generator.writeEndObject();
    }
    generator.writeEndArray();
  }

  public <T> void object(String name, @Nullable T item, Fields<T> fields) throws IOException {
    if (item == null) {
      generator.writeNullField(name);
    } else {
      generator.writeObjectFieldStart(name);
      fields.write(item);
      generator.writeEndObject();
    }
  }

  public void string(String name, @Nullable String value) throws IOException {
    generator.writeStringField(name, value);
  }

  public void strings(String name, List<String> items) throws IOException {
    generator.writeFieldName(name);
    generator.writeArray(items.toArray(String[]::new), 0, items.size());
  }

  public void pairs(String name, Map<String, String> pairs) throws IOException {
    object(name, pairs, all -> {
      for (Map.Entry<String, String> pair : all.entrySet()) {
        string(pair.getKey(), pair.getValue());
      }
    });
  }

  public void constant(String name, Enum<?> value) throws IOException {
    string(name, Words.constant(value));
  }

  public void flag(String name, boolean value) throws IOException {
    generator.writeBooleanField(name, value);
  }

  public void whole(String name, long value) throws IOException {
    generator.writeNumberField(name, value);
  }

  /** Null unless the value is finite. */
  public void number(String name, double value) throws IOException {
    generator.writeFieldName(name);
    if (Double.isFinite(value)) {
      generator.writeNumber(Words.figure(value));
    } else {
      generator.writeNull();
    }
  }

  /** The fields that name a target. */
  public void target(Target target) throws IOException {
    Place place = Place.of(target);
    string("target", place.spec());
    string("class", place.className());
    string("method", place.method());
    number("line", target.isLine() ? place.line() : Double.NaN);
    if (!place.source().inlinedAt().isEmpty()) {
      string("inlinedAt", place.source().inlinedAt());
    }
    if (target.isRegion()) {
      string("region", target.method());
    }
    if (target.inclusive()) {
      flag("inclusive", true);
    }
    if (!target.within().isEmpty()) {
      string("within", target.within());
    }
    if (!target.process().isEmpty()) {
      string("process", target.process());
    }
  }

  /** A gain and its interval. */
  public void interval(Gain entry) throws IOException {
    number("gain", entry.gain());
    number("low", entry.low());
    number("high", entry.high());
  }
}
