package dev.whatif.profile;

/**
 * The agent has finished. A run that was killed has no such entry.
 *
 * @param nanos how long the agent ran
 * @param gcNanos for how much of that time the garbage collector stopped the program
 */
public record RunEnd(String run, long nanos, long gcNanos) implements Entry {}
