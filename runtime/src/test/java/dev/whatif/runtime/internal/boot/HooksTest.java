package dev.whatif.runtime.internal.boot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HooksTest {
  @AfterEach
  void switchOff() {
    WhatifHooks.armed = 0;
    WhatifHooks.hasCodeInScope = null;
  }

  @Test
  void aFailedTestOfTheReceiverEntersNoProbe() {
    WhatifHooks.armed = 7;
    WhatifHooks.hasCodeInScope = (type, method) -> switch (method) {
      case "forbidden" -> throw new SecurityException();
      case "full" -> throw new OutOfMemoryError();
      default -> false;
    };
    assertThat(WhatifHooks.probeForCall(this, "outside", 7)).isEqualTo(7);
    assertThat(WhatifHooks.probeForCall(this, "forbidden", 7)).isEqualTo(-1);
    assertThat(WhatifHooks.probeForCall(this, "full", 7)).isEqualTo(-1);
  }

  @Test
  void futuresAreNoLongerWatchedOnceNothingListens() {
    WhatifHooks.listener = null;
    WhatifCalls.awaiting = true;
    WhatifCalls.completeFuture(this);
    assertThat(WhatifCalls.awaiting).isFalse();
  }
}
