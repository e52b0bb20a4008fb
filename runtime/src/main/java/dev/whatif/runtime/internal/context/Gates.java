package dev.whatif.runtime.internal.context;

import dev.whatif.profile.RegionSpec;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The gates of the targets that have one, by probe. Thread-safe. */
public final class Gates {
  /** One table for the JVM, since a class keeps the hooks of an earlier session for a while. */
  private static final Map<String, Integer> METHODS = new HashMap<>();

  @SuppressWarnings("VolatileArray") // Replaced, never changed.
  private volatile @Nullable Gate[] byProbe = {};

  /** The id by which a {@link Context} knows the methods that a SPEC names. */
  public static synchronized int idOf(String spec) {
    int id = METHODS.getOrDefault(spec, METHODS.size());
    METHODS.put(spec, id);
    return id;
  }

  /** The id of an inclusive method's own calls. */
  public static int idOf(Target method) {
    return idOf(String.join("#", method.className(), method.method()).concat("+"));
  }

  /** Gives a target that is not plain its gate. */
  public synchronized void add(Target target, int probe) {
    List<RegionSpec> regions = new ArrayList<>();
    IntArrayList methods = new IntArrayList();
    if (target.isRegion()) {
      regions.add(RegionSpec.parse(target.method()));
    } else if (target.inclusive()) {
      methods.addInt(idOf(target));
    }
    for (Spec caller : Spec.parseCallers(target.within())) {
      if (caller.region() != null) {
        regions.add(caller.region());
      } else {
        methods.addInt(idOf(caller.text()));
      }
    }
    @Nullable Gate[] longer = Arrays.copyOf(byProbe, Math.max(byProbe.length, probe + 1));
    longer[probe] = new Gate(target, probe, methods.toIntArray(), regions);
    byProbe = longer;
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
