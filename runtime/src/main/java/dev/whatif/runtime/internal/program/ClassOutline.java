package dev.whatif.runtime.internal.program;

import java.util.Set;

/**
 * What a stack does not show of a class in scope, and what lets surveys and probes charge time alike. Methods are given by name.
 *
 * @param methodsWithCode those that the class declares, less the abstract and native ones
 * @param calledInScope those that the class calls only by way of types in scope, where its probes stop
 * @param referenced the bodies of its lambdas and the methods that it refers to, which hidden classes call
 */
public record ClassOutline(SourceMap sources, Set<String> methodsWithCode, Set<String> nativeMethods, Set<String> calledInScope,
    Set<String> referenced) {}
