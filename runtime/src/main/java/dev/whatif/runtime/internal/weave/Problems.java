package dev.whatif.runtime.internal.weave;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What went wrong with classes, as a few sentences for the report. Thread-safe, and of bounded size. */
final class Problems {
  private static final int MAX_SENTENCES = 10;
  private static final int MAX_NAMES = 3;

  private final Set<String> sentences = new LinkedHashSet<>();
  private final Set<String> withoutLines = new LinkedHashSet<>();
  private boolean moreSentences;
  private boolean moreWithoutLines;

  synchronized void add(String sentence) {
    if (sentences.size() < MAX_SENTENCES) {
      sentences.add(sentence);
    } else {
      moreSentences |= !sentences.contains(sentence);
    }
  }

  synchronized void addWithoutLines(String className) {
    if (withoutLines.size() < MAX_NAMES) {
      withoutLines.add(className);
    } else {
      moreWithoutLines |= !withoutLines.contains(className);
    }
  }

  synchronized List<String> sentences() {
    List<String> all = new ArrayList<>();
    if (!withoutLines.isEmpty()) {
      all.add("Some classes in scope have no line numbers (" + String.join(", ", withoutLines)
          + (moreWithoutLines ? " and more" : "") + "). Compile them with -g, or use --mode method.");
    }
    all.addAll(sentences);
    if (moreSentences) {
      all.add("More classes or methods than these were left as they were.");
    }
    return all;
  }
}
