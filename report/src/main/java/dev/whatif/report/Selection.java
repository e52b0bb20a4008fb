package dev.whatif.report;

import static dev.whatif.profile.BadInputException.quote;

import dev.whatif.profile.BadInputException;
import dev.whatif.profile.Facts;
import dev.whatif.profile.RunStart;
import dev.whatif.report.internal.Words;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which runs to report, and which to keep apart, by their {@link Facts}.
 *
 * @param where for each key, the values of which a run must have one
 * @param groupBy the keys whose values make a group
 * @param poolsUnlike whether all of a group's runs of the newest build are pooled, and not only those like the newest
 */
public record Selection(Map<String, Set<String>> where, List<String> groupBy, boolean poolsUnlike) {
  /** One group, which no fact keeps a run out of. */
  public static final Selection ALL = new Selection(Map.of(), List.of());

  private static final int MAX_LISTED = 12;

  /** Pools only runs that are alike. */
  public Selection(Map<String, Set<String>> where, List<String> groupBy) {
    this(where, groupBy, false);
  }

  /** Reads the options as typed, or throws {@link BadInputException}. */
  public static Selection parse(List<String> where, List<String> groupBy) {
    Map<String, Set<String>> wanted = new TreeMap<>();
    for (String text : where) {
      try {
        Map.Entry<String, String> fact = Facts.parse(text);
        wanted.computeIfAbsent(fact.getKey(), key -> new TreeSet<>()).add(fact.getValue());
      } catch (BadInputException e) {
        throw new BadInputException("--where: " + e.getMessage());
      }
    }
    return new Selection(wanted, groupBy.stream().flatMap(keys -> Stream.of(keys.split(",", -1))).map(String::strip).toList());
  }

  /** The same, but runs that differ are pooled or not. */
  public Selection poolingUnlike(boolean pooled) {
    return new Selection(where, groupBy, pooled);
  }

  boolean usesFacts() {
    return !where.isEmpty() || !groupBy.isEmpty();
  }

  /** The run's group, or null if it is left out. */
  @SuppressWarnings("ReturnsNullCollection") // The group of all runs is the empty one.
  @Nullable Map<String, String> groupOf(RunStart run) {
    Map<String, String> facts = Facts.of(run);
    Map<String, String> group = new LinkedHashMap<>();
    groupBy.forEach(key -> group.put(key, facts.getOrDefault(key, Words.NO_FACT)));
    boolean wanted = where.entrySet().stream()
        .allMatch(values -> values.getValue().contains(facts.getOrDefault(values.getKey(), Words.NO_FACT)));
    return wanted ? group : null;
  }

  /** Throws if no run has one of the keys, or none was selected. */
  void check(Collection<RunStart> runs) {
    Set<String> keys = runs.stream().flatMap(run -> Facts.of(run).keySet().stream()).collect(Collectors.toSet());
    for (String key : Stream.concat(where.keySet().stream(), groupBy.stream()).toList()) {
      if (!keys.contains(key)) {
        throw new BadInputException("No run has the fact " + quote(key) + ". The runs have " + listed(keys.stream()) + ".");
      }
    }
    if (!where.isEmpty() && runs.stream().allMatch(run -> groupOf(run) == null)) {
      throw new BadInputException("--where leaves no run. The runs have " + listed(runs.stream().map(Facts::of).map(facts ->
          where.keySet().stream().map(key -> key + "=" + facts.getOrDefault(key, Words.NO_FACT))
              .collect(Collectors.joining(" with ")))) + ".");
    }
  }

  private static String listed(Stream<String> names) {
    List<String> sorted = names.distinct().sorted().map(Words::printable).toList();
    String first = String.join(", ", sorted.subList(0, Math.min(MAX_LISTED, sorted.size())));
    return sorted.isEmpty() ? "none" : first + (sorted.size() > MAX_LISTED ? " and more" : "");
  }
}
