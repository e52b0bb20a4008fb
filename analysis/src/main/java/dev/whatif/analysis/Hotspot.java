package dev.whatif.analysis;

import dev.whatif.profile.Target;

/**
 * A target as an ordinary profiler sees it.
 *
 * @param cpuShare its share of all the program's CPU time
 * @param waitShare its waits for the outside world, as a share of all CPU time and all such waits
 */
public record Hotspot(Target target, double cpuShare, double waitShare) {}
