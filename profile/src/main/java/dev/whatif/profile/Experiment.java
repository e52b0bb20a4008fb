package dev.whatif.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent windows under one target's probe, in the order they ran. One is a baseline.
 *
 * @param target null for a placebo, which pauses every thread and speeds nothing up
 * @param sourceFile the name of the source file of the target's class, where the class gives one
 * @param atNanos when the experiment began, from the start of the run
 */
public record Experiment(String run, @Nullable Target target, @Nullable String sourceFile, long atNanos, List<Window> windows)
    implements Entry {}
