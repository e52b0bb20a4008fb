package dev.whatif.profile;

import java.util.List;
import java.util.Map;

/**
 * The facts of one run.
 *
 * @param program the main class or the jar's file name
 * @param build a digest of the program's code: a line number means the same line only within one build
 * @param backend the backend that ran, never {@code auto}
 * @param scope the packages whose code could be a target
 * @param facts what the user said about the run
 * @param series shared by runs that repeat one workload, such as those of one {@code --runs}; else empty
 */
public record RunStart(
    String run, long epochMillis, String program, String build, String jdk, int cores, String backend, Mode mode, long seed,
    List<String> scope, Map<String, String> facts, String series) implements Entry {
  /** A run of no series. */
  public RunStart(
      String run, long epochMillis, String program, String build, String jdk, int cores, String backend, Mode mode, long seed,
      List<String> scope, Map<String, String> facts) {
    this(run, epochMillis, program, build, jdk, cores, backend, mode, seed, scope, facts, "");
  }

  /** A run with no facts of the user's. */
  public RunStart(
      String run, long epochMillis, String program, String build, String jdk, int cores, String backend, Mode mode, long seed,
      List<String> scope) {
    this(run, epochMillis, program, build, jdk, cores, backend, mode, seed, scope, Map.of());
  }

  /** This run as one of a series. */
  public RunStart in(String name) {
    return new RunStart(run, epochMillis, program, build, jdk, cores, backend, mode, seed, scope, facts, name);
  }
}
