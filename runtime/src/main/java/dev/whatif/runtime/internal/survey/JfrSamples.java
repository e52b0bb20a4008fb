package dev.whatif.runtime.internal.survey;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import one.jfr.Dictionary;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.ExecutionSample;

/** Reads async-profiler's JFR output, the only one of its formats that has line numbers. */
final class JfrSamples {
  /** Frame types from this one to the next are native, C++ and kernel code. */
  private static final int FIRST_FOREIGN_TYPE = 3;
  private static final int LAST_FOREIGN_TYPE = 5;

  /** The time is 0 unless it can tell a context. */
  private record Key(long thread, int stack, long time) {}

  private final JfrReader jfr;
  private final Dictionary<String> names = new Dictionary<>();

  private JfrSamples(JfrReader jfr) {
    this.jfr = jfr;
  }

  /** The samples with Java frames, so not the JIT's or the collector's, less those that break off short of the scope. */
  static List<Sample> read(byte[] recording, Set<Long> ownThreadIds, long mainId, long nanosPerSample, Tally tally)
      throws IOException {
    JfrSamples reader = new JfrSamples(new JfrReader(ByteBuffer.wrap(recording)));
    Map<Integer, List<Frame>> stacks = new HashMap<>();
    List<Sample> samples = new ArrayList<>();
    reader.count(ownThreadIds, mainId, tally.needsTimes()).forEach((key, count) -> {
      List<Frame> stack = stacks.computeIfAbsent(key.stack(), reader::javaFrames);
      if (reader.breaksOff(key.stack()) ? stack.stream().anyMatch(frame -> tally.isInScope(frame.className()))
          : !stack.isEmpty()) {
        samples.add(new Sample(key.thread(), stack, count[0] * nanosPerSample, key.time(), key.time()));
      } else if (reader.breaksOff(key.stack())) {
        tally.drop(count[0]);
      }
    });
    return samples;
  }

  private Map<Key, int[]> count(Set<Long> ownThreadIds, long mainId, boolean timed) throws IOException {
    Map<Key, int[]> counts = new HashMap<>();
    for (ExecutionSample sample : jfr.readAllEvents(ExecutionSample.class)) {
      String name = Objects.requireNonNullElse(jfr.threads.get(sample.tid), "");
      long id = name.equals(ProgramThreads.AFTER_MAIN) ? mainId : Objects.requireNonNullElse(jfr.javaThreads.get(sample.tid), 0L);
      if (!name.startsWith(ProgramThreads.OWN_PREFIX) && !ownThreadIds.contains(id)) {
        Key key = new Key(id, sample.stackTraceId, timed ? sample.time : 0);
        counts.computeIfAbsent(key, first -> new int[1])[0] += sample.samples;
      }
    }
    return counts;
  }

  /** The unwinder gives up at some frames, such as that of a method which was retransformed while it ran. */
  private boolean breaksOff(int stackId) {
    StackTrace stack = jfr.stackTraces.get(stackId);
    return stack != null && stack.methods.length > 0
        && name(jfr.methods.get(stack.methods[stack.methods.length - 1]).name).startsWith("break_");
  }

  private List<Frame> javaFrames(int stackId) {
    List<Frame> frames = new ArrayList<>();
    StackTrace stack = jfr.stackTraces.get(stackId);
    for (int i = 0; stack != null && i < stack.methods.length; i++) {
      if (stack.types[i] < FIRST_FOREIGN_TYPE || stack.types[i] > LAST_FOREIGN_TYPE) {
        MethodRef method = jfr.methods.get(stack.methods[i]);
        String className = name(jfr.classes.get(method.cls).name);
        if (!className.isEmpty()) {
          frames.add(new Frame(className, name(method.name), stack.locations[i] >>> 16));
        }
      }
    }
    return frames;
  }

  private String name(long symbol) {
    String name = names.get(symbol);
    if (name == null) {
      name = new String(jfr.symbols.get(symbol), StandardCharsets.UTF_8).replace('/', '.');
      names.put(symbol, name);
    }
    return name;
  }
}
