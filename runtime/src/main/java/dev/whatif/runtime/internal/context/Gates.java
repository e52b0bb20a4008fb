package dev.whatif.runtime.internal.context;

import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The gates of the targets that have one, by probe. Thread-safe. */
public final class Gates {
  /** The most methods whose calls are followed. */
  public static final int MAX_CALLS = Long.SIZE;

  /** One list for the JVM, since a running frame keeps the hooks of an earlier session. */
  private static final List<String> METHODS = new ArrayList<>();

  @SuppressWarnings("VolatileArray") // Replaced, never changed.
  private volatile @Nullable Gate[] byProbe = {};

  /** The bit in {@link Context#calls} for the methods that a SPEC names; negative when all are taken. */
  public static synchronized int bitOf(String spec) {
    if (!METHODS.contains(spec) && METHODS.size() < MAX_CALLS) {
      METHODS.add(spec);
    }
    return METHODS.indexOf(spec);
  }

  /** The bit that an inclusive method's own calls set. */
  public static int bitOf(Target method) {
    return bitOf(String.join("#", method.className(), method.method()).concat("+"));
  }

  /** Gives a target that is not plain its gate, unless that needs too many bits. */
  public synchronized void add(Target target, int probe) {
    List<RegionSpec> regions = new ArrayList<>();
    List<Integer> bits = new ArrayList<>();
    if (target.isRegion()) {
      regions.add(RegionSpec.parse(target.method()));
    } else if (target.inclusive()) {
      bits.add(bitOf(target));
    }
    for (Spec caller : Spec.parseCallers(target.within())) {
      if (caller.region() != null) {
        regions.add(caller.region());
      } else {
        bits.add(bitOf(caller.text()));
      }
    }
    long calls = 0;
    for (int bit : bits) {
      calls |= 1L << bit;
    }
    if (!bits.contains(-1)) {
      @Nullable Gate[] longer = Arrays.copyOf(byProbe, Math.max(byProbe.length, probe + 1));
      longer[probe] = new Gate(target, probe, calls, regions);
      byProbe = longer;
    }
  }

  public @Nullable Gate of(int probe) {
    @Nullable Gate[] gates = byProbe;
    return probe > 0 && probe < gates.length ? gates[probe] : null;
  }

  public List<Gate> all() {
    List<Gate> all = new ArrayList<>();
    for (Gate gate : byProbe) {
      if (gate != null) {
        all.add(gate);
      }
    }
    return all;
  }
}
