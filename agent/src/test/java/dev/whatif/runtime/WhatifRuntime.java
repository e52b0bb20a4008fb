package dev.whatif.runtime;

import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;

/** Takes the runtime's place in a copy of the agent's jar, and reports what the premain has prepared. */
public final class WhatifRuntime {
  private WhatifRuntime() {}

  public static void start(String argument, Instrumentation instrumentation) throws Exception {
    if ("fail".equals(argument)) {
      throw new IllegalStateException("first\nsecond");
    }
    Class.forName("org.agrona.concurrent.UnsafeBuffer").getConstructor(byte[].class).newInstance((Object) new byte[8]);
    Module base = Object.class.getModule();
    Module own = WhatifRuntime.class.getModule();
    System.out.println("runtime " + argument + " " + instrumentation.isRetransformClassesSupported() + " "
        + (base.isOpen("java.net", own) && base.isOpen("sun.nio.ch", own)) + " "
        + (ManagementFactory.getThreadMXBean().getThreadCount() > 0));
  }
}
