package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.MeterSpec;
import dev.whatif.profile.PointKind;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Hooks Micrometer's timers and counters and, for latency, the readings of clocks in classes that use a timer. */
final class MeterHooks {
  private static final String TIMER = "io/micrometer/core/instrument/Timer";
  private static final String COUNTER = "io/micrometer/core/instrument/Counter";
  private static final int CLASS = 7;

  private MeterHooks() {}

  static boolean concern(ClassReader reader, List<MeterSpec> meters) {
    List<String> interfaces = List.of(reader.getInterfaces());
    if (interfaces.contains(TIMER) || interfaces.contains(COUNTER)) {
      return true;
    }
    if (needClocks(meters)) {
      char[] buffer = new char[reader.getMaxStringLength()];
      for (int i = 1; i < reader.getItemCount(); i++) {
        int item = reader.getItem(i);
        if (item != 0 && reader.readByte(item - 1) == CLASS && reader.readUTF8(item, buffer).equals(TIMER)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean needClocks(List<MeterSpec> meters) {
    for (MeterSpec meter : meters) {
      if (meter.kind() == PointKind.LATENCY) {
        return true;
      }
    }
    return false;
  }

  static void add(ClassNode type, List<Edits> bodies, List<MeterSpec> meters) {
    for (Edits body : bodies) {
      if ((body.code.method.access & Opcodes.ACC_STATIC) == 0) {
        addToMeter(type, body);
      }
      if (needClocks(meters)) {
        addToClocks(body);
      }
    }
  }

  /** Every other way to record or to count ends in one of these. */
  private static void addToMeter(ClassNode type, Edits body) {
    MethodNode method = body.code.method;
    boolean timer = type.interfaces.contains(TIMER);
    VarInsnNode meter = new VarInsnNode(Opcodes.ALOAD, 0);
    Hook.Call first = switch (method.name.concat(method.desc)) {
      case "record(JLjava/util/concurrent/TimeUnit;)V" ->
          timer ? Hook.RECORD.call(meter, new VarInsnNode(Opcodes.LLOAD, 1), new VarInsnNode(Opcodes.ALOAD, 3)) : null;
      case "record(Ljava/time/Duration;)V" -> timer ? Hook.RECORD_DURATION.call(meter, new VarInsnNode(Opcodes.ALOAD, 1)) : null;
      case "increment(D)V" ->
          type.interfaces.contains(COUNTER) ? Hook.INCREMENT.call(meter, new VarInsnNode(Opcodes.DLOAD, 1)) : null;
      default -> null;
    };
    if (first != null) {
      body.around(first, Hook.LEAVE_METER.call(), Hook.LEAVE_METER.call());
      // RECORD takes one slot more than any other hook.
      method.maxStack++;
    }
  }

  private static void addToClocks(Edits body) {
    for (int i = 0; i < body.code.size; i++) {
      if (body.code.at(i) instanceof MethodInsnNode call && call.desc.startsWith("()")) {
        switch (call.owner + '.' + call.name) {
          case "java/lang/System.nanoTime", "io/micrometer/core/instrument/Clock.monotonicTime" ->
              body.after(i, Hook.READ_NANOS.call(new InsnNode(Opcodes.DUP2)));
          case "java/lang/System.currentTimeMillis", "io/micrometer/core/instrument/Clock.wallTime" ->
              body.after(i, Hook.READ_MILLIS.call(new InsnNode(Opcodes.DUP2)));
          case "java/time/Instant.now" -> body.after(i, Hook.READ_INSTANT.call(new InsnNode(Opcodes.DUP)));
          default -> {}
        }
      }
    }
  }
}
