package dev.whatif.profile;

import java.util.List;

/**
 * The facts of one run.
 *
 * @param program the main class or the jar's file name
 * @param build a digest of the program's code: a line number means the same line only within one build
 * @param backend the backend that ran, never {@code auto}
 * @param scope the packages whose code could be a target
 */
public record RunStart(
    String run, long epochMillis, String program, String build, String jdk, int cores, String backend, Mode mode, long seed,
    List<String> scope) implements Entry {}
