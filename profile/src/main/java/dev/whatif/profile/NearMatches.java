package dev.whatif.profile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds what the user may have meant by a name that does not exist. */
public final class NearMatches {
  private static final int MAX_MATCHES = 3;

  private NearMatches() {}

  /** Up to three candidates, closest first, that differ from {@code name} in about a third of its letters or less. */
  public static List<String> of(String name, Collection<String> candidates) {
    String wanted = name.toLowerCase(Locale.ROOT);
    int limit = Math.min(6, Math.max(2, wanted.length() / 3));
    Map<Integer, TreeSet<String>> byDistance = new TreeMap<>();
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wanted.length()) <= limit) {
        int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
        if (distance <= limit) {
          byDistance.computeIfAbsent(distance, key -> new TreeSet<>()).add(candidate);
        }
      }
    }
    List<String> matches = new ArrayList<>();
    byDistance.values().forEach(matches::addAll);
    return List.copyOf(matches.subList(0, Math.min(MAX_MATCHES, matches.size())));
  }

  /** A sentence to append to a message, as in {@code " Did you mean total or totals?"}; empty if nothing is near. */
  public static String hint(String name, Collection<String> candidates) {
    List<String> matches = of(name, candidates);
    return matches.isEmpty() ? "" : " Did you mean " + String.join(" or ", matches) + "?";
  }

  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
