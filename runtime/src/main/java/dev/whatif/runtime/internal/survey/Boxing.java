package dev.whatif.runtime.internal.survey;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the lines that box a number. The optimising compiler can label a whole inlined loop with such a call in the same
 * compilation, so perf's samples there say nothing, and only the timer can tell whose they are.
 */
final class Boxing {
  private static final int MAX_REMEMBERED = 10_000;
  private static final Pattern BOXES = Pattern.compile("\\([BCDFIJSZ]\\)Ljava/lang/\\w+;");

  private record Place(long thread, Frame top) {
    static Place of(Sample sample) {
      return new Place(sample.thread(), sample.stack().get(0));
    }
  }

  private final Map<String, BitSet> lines = new HashMap<>();

  /** The samples without those of such lines. Small ones stay, since the timer would not make up for them. */
  List<Sample> leaveOut(List<Sample> samples, Tally tally) {
    Map<Long, Long> byThread = new HashMap<>();
    Map<Place, Long> byPlace = new HashMap<>();
    for (Sample sample : samples) {
      byThread.merge(sample.thread(), sample.nanos(), Long::sum);
      byPlace.merge(Place.of(sample), sample.nanos(), Long::sum);
    }
    double least = tally.showsCharges() ? 0 : Shortfall.NOTABLE_IN_THREAD;
    byPlace.entrySet().removeIf(each -> each.getValue() <= least * byThread.getOrDefault(each.getKey().thread(), 0L)
        || !(tally.showsCharges() || tally.isInScope(each.getKey().top().className())) || !isAt(each.getKey().top()));
    return samples.stream().filter(sample -> !byPlace.containsKey(Place.of(sample))).toList();
  }

  private boolean isAt(Frame top) {
    if (lines.size() == MAX_REMEMBERED) {
      lines.clear();
    }
    return top.line() > 0 && lines.computeIfAbsent(top.className(), Boxing::linesIn).get(top.line());
  }

  private static BitSet linesIn(String className) {
    BitSet found = new BitSet();
    for (MethodNode method : LoopBodies.methodsOf(className)) {
      int[] lines = LoopBodies.linesOf(method);
      for (int i = 0; i < lines.length; i++) {
        if (method.instructions.get(i) instanceof MethodInsnNode call && call.name.equals("valueOf")
            && BOXES.matcher(call.desc).matches()) {
          found.set(lines[i]);
        }
      }
    }
    return found;
  }
}
