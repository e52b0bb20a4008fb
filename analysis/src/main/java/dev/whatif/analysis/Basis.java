package dev.whatif.analysis;

/** What a curve rests on. */
public enum Basis {
  /** Delaying everything else, which measures each speedup itself. */
  VIRTUAL_SPEEDUP,
  /** Really slowing the target down, which needs to see no wait, but cannot show where the curve bends. */
  REAL_SLOWDOWN
}
