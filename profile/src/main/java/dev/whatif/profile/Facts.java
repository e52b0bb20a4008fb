package dev.whatif.profile;

import static dev.whatif.profile.BadInputException.quote;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What a user says about a run, as in {@code cache=on}. */
public final class Facts {
  /** The most facts that one run can be given. */
  public static final int MAX_FACTS = 32;

  private static final int MAX_VALUE_LENGTH = 200;
  private static final List<String> BUILT_IN = List.of("program", "build", "jdk", "cores", "backend", "mode");

  private Facts() {}

  /** Reads {@code KEY=VALUE}, or throws {@link BadInputException}. */
  public static Map.Entry<String, String> parse(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || !parts[0].strip().matches("[\\p{L}\\p{N}_.-]{1,64}") || parts[1].isBlank()
        || parts[1].length() > MAX_VALUE_LENGTH) {
      throw new BadInputException("expected KEY=VALUE, such as cache=on, with a value of at most " + MAX_VALUE_LENGTH
          + " characters, but got " + quote(text) + ".");
    }
    return Map.entry(parts[0].strip(), parts[1].strip());
  }

  static void add(String text, Map<String, String> facts) {
    Map.Entry<String, String> fact = parse(text);
    if (BUILT_IN.contains(fact.getKey())) {
      throw new BadInputException("whatif itself records " + quote(fact.getKey()) + ". Choose another key.");
    }
    if (facts.put(fact.getKey(), fact.getValue()) != null) {
      throw new BadInputException(quote(fact.getKey()) + " is given twice.");
    }
    if (facts.size() > MAX_FACTS) {
      throw new BadInputException("a run can have at most " + MAX_FACTS + " facts.");
    }
  }

  /** The user's facts and those that whatif records, by key. */
  public static Map<String, String> of(RunStart run) {
    List<String> values = List.of(run.program(), run.build(), run.jdk(), String.valueOf(run.cores()), run.backend(),
        run.mode().name().toLowerCase(Locale.ROOT));
    Map<String, String> all = new TreeMap<>(run.facts());
    for (int i = 0; i < values.size(); i++) {
      all.put(BUILT_IN.get(i), values.get(i));
    }
    // Unlike the others, this key is free for users too.
    all.putIfAbsent("run", run.series().isEmpty() ? run.run() : run.series());
    return all;
  }
}
