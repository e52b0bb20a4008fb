package dev.whatif.profile;

/** One line of a profile file. Entries hold measurements, never conclusions. */
public sealed interface Entry permits RunStart, Survey, Experiment, Note, RunEnd {
  /** The id of the run that wrote this entry. */
  String run();
}
