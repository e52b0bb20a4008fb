package dev.whatif.analysis;

/**
 * The gain that one window showed beside its baseline, before any correction.
 *
 * @param outlier whether the curve leaves it out
 */
public record Measurement(double speedup, double gain, boolean outlier) {}
