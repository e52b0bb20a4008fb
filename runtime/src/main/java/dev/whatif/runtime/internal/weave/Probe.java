package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Target;
import org.jspecify.annotations.Nullable;

/**
 * A target whose code calls the probe hooks.
 *
 * @param id what it passes to them: above 0, and always the same for one target
 * @param named whether {@code --target} asked for it
 * @param permanent whether it went in as its class loaded and never comes out: it is named, or lies in a long-lived loop
 */
public record Probe(int id, Target target, @Nullable String sourceFile, boolean named, boolean permanent) {}
