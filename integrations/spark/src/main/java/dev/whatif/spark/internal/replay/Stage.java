package dev.whatif.spark.internal.replay;

import java.util.List;

/**
 * One attempt at a stage.
 *
 * @param signature equal for stages that do the same
 * @param parents the numbers of the stages whose output it reads
 */
public record Stage(Id id, int signature, List<Integer> parents, long submitted) {
  public record Id(int number, int attempt) {}
}
