package dev.whatif.report.internal;

import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The ways in which a target was reached, commonest first.
 *
 * @param calls on its own stack, with shares of all its time
 * @param submitters to where its tasks were submitted, with shares of the time for which that is known
 * @param submitted the share of its time for which that is known. Submissions are only sampled, so it is a lower bound.
 */
public record Callers(List<Way> calls, List<Way> submitters, double submitted) {
  public static final Callers NONE = new Callers(List.of(), List.of(), 0);

  private static final int MAX_WAYS = 4;
  private static final double LEAST_SHARE = 0.02;

  /** Lines in scope, the nearest first. */
  public record Way(List<Target> lines, double share) {
    /** As in {@code Cart#total:42 < Shop#pay:7}. */
    public String text() {
      return lines.stream().map(Place::step).collect(Collectors.joining(" < "));
    }
  }

  static Callers of(Map<List<Target>, Long> calls, Map<List<Target>, Long> submitters, double nanos) {
    double known = submitters.values().stream().mapToDouble(Long::doubleValue).sum();
    return new Callers(commonest(calls, nanos), commonest(submitters, known), known / Math.max(1, nanos));
  }

  private static List<Way> commonest(Map<List<Target>, Long> ways, double nanos) {
    return ways.entrySet().stream().map(way -> new Way(way.getKey(), way.getValue() / Math.max(1, nanos)))
        .filter(way -> way.share >= LEAST_SHARE)
        .sorted(Comparator.comparingDouble((Way way) -> -way.share).thenComparing(Way::text)).limit(MAX_WAYS).toList();
  }

  /** What the submitters' shares are of. */
  public String submittedNote() {
    return "sampled for " + Words.share(submitted) + " of its time";
  }

  /** As rows of text, each list under its heading. */
  public List<String> rows() {
    List<String> rows = new ArrayList<>();
    add("called from", calls, rows);
    add("in tasks submitted from (" + submittedNote() + ")", submitters, rows);
    return rows;
  }

  private static void add(String heading, List<Way> ways, List<String> rows) {
    if (ways.size() == 1 && ways.get(0).share > 1 - LEAST_SHARE) {
      rows.add(heading + " " + ways.get(0).text());
    } else if (!ways.isEmpty()) {
      rows.add(heading);
      ways.forEach(way -> rows.add("  " + Page.padded(Words.share(way.share), 5) + way.text()));
    }
  }
}
