package dev.whatif.runtime.internal.meters;

import dev.whatif.profile.MeterSpec;
import dev.whatif.runtime.internal.boot.WhatifListener;
import dev.whatif.runtime.internal.boot.WhatifMeterHooks;
import dev.whatif.runtime.internal.launch.JdkAccess;
import dev.whatif.runtime.internal.points.Points;
import java.util.List;

/** Makes progress points of Micrometer's timers and counters. */
public final class Meters {
  private Meters() {}

  /** Must precede the weaving of any class. */
  public static void install(List<MeterSpec> specs, Points points, WhatifListener listener) {
    JdkAccess.defineOnce("java.lang.WhatifMeterHooks");
    MeterListener.install(specs, points, listener);
  }

  public static void uninstall() {
    WhatifMeterHooks.installed = null;
  }
}
