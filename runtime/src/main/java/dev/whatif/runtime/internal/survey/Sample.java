package dev.whatif.runtime.internal.survey;

import java.util.List;

/**
 * CPU time that one stack stands for.
 *
 * @param thread the id of the platform thread, which for a virtual thread is its carrier
 */
record Sample(long thread, List<Frame> stack, long nanos) {}
