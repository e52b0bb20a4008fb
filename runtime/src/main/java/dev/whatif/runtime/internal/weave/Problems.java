package dev.whatif.runtime.internal.weave;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What went wrong with classes, as a few sentences for the report. Thread-safe, and of bounded size. */
final class Problems {
  private static final int MAX_SENTENCES = 10;

  private final Set<String> sentences = new LinkedHashSet<>();
  private boolean moreSentences;

  synchronized void add(String sentence) {
    if (sentences.size() < MAX_SENTENCES) {
      sentences.add(sentence);
    } else {
      moreSentences |= !sentences.contains(sentence);
    }
  }

  synchronized List<String> sentences() {
    List<String> all = new ArrayList<>(sentences);
    if (moreSentences) {
      all.add("More classes or methods than these were left as they were.");
    }
    return all;
  }
}
