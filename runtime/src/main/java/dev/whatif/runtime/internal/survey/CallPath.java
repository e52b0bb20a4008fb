package dev.whatif.runtime.internal.survey;

import dev.whatif.profile.Survey;
import dev.whatif.profile.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How a sample's innermost frame in scope was reached, as in {@link Survey.Caller}. */
record CallPath(List<Target> calls, List<Target> submitters) {
  private static final int MAX_CALLS = 2;
  private static final int MAX_SUBMITTERS = 4;

  /** Takes the frames in scope of the sample's own stack, which has some, and of its submitters'. */
  static CallPath of(List<Frame> stack, List<Frame> submitters, Function<Frame, Target> lineOf) {
    List<Target> own = linesOf(stack, MAX_CALLS + 1, lineOf);
    return new CallPath(List.copyOf(own.subList(1, own.size())), linesOf(submitters, MAX_SUBMITTERS, lineOf));
  }

  /** Recursion does not tell who wanted the work done, so a method is listed once. */
  private static List<Target> linesOf(List<Frame> frames, int limit, Function<Frame, Target> lineOf) {
    List<Target> lines = new ArrayList<>(limit);
    for (int i = 0; i < frames.size() && lines.size() < limit; i++) {
      Frame frame = frames.get(i);
      if (lines.stream().noneMatch(line -> line.method().equals(frame.method()) && line.className().equals(frame.className()))) {
        lines.add(lineOf.apply(frame));
      }
    }
    return lines;
  }

  boolean isEmpty() {
    return calls.isEmpty() && submitters.isEmpty();
  }
}
