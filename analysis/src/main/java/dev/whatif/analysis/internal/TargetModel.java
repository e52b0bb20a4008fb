package dev.whatif.analysis.internal;

/** All observations of one target at one progress point. */
final class TargetModel {
  final Series speedups;
  /** Each slowdown is seen as a speedup from the slowed program to its baseline. */
  final Series slowdowns;
  final Verifier verifier = new Verifier();
  final Footprint footprint = new Footprint();
  /** From the baselines beside slowdowns alone, since delays that are not trusted may leave a queue behind. */
  final Footprint besideSlowdowns = new Footprint();

  TargetModel(Noise ofSpeedups, Noise ofSlowdowns) {
    speedups = new Series(ofSpeedups);
    slowdowns = new Series(ofSlowdowns);
  }
}
