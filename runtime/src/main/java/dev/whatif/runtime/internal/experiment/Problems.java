package dev.whatif.runtime.internal.experiment;

import dev.whatif.runtime.internal.points.Point;
import java.util.ArrayList;
import java.util.List;

/** Sentences that say why a run has no answer. */
final class Problems {
  private Problems() {}

  static String emptyScope(Bench bench) {
    List<String> packages = bench.surveyor().tally().busiestPackages();
    return "The scope holds no samples: the program spent no time in it." + (packages.isEmpty()
        ? " Name the packages to profile with --scope."
        : " Its time went to " + String.join(", ", packages) + "; try --scope " + packages.get(0) + ".");
  }

  /** What is wrong with the progress points, beyond what the weaver has said of their SPECs. */
  static List<String> ofPoints(Bench bench) {
    List<String> problems = new ArrayList<>(bench.points().problems());
    List<String> unmatched = bench.weaver().problems();
    for (Point point : bench.points().all()) {
      String explanation = point.explanation();
      if (explanation != null) {
        problems.add(explanation);
      } else if (point.visits() == 0 && unmatched.stream().noneMatch(problem -> problem.contains(point.name()))) {
        problems.add("The progress point " + point.name() + " was never hit. A call that throws or is excluded does not count.");
      }
    }
    if (bench.points().all().isEmpty() && !bench.options().namesPoints()) {
      problems.add("No progress point was reached. Name one with --progress or --latency, mark one in the code with"
          + " dev.whatif.Progress, or time a batch job with --runs.");
    }
    return problems;
  }
}
