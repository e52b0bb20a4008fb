package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.boot.WhatifContext;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The methods of {@link WhatifHooks}, in the order in which calls that fall on the same spot are made. */
enum Hook {
  REQUIRE_STACK("requireStack", "()V"),
  READ_NANOS("readNanos", "(J)V", "WhatifMeterHooks"),
  READ_MILLIS("readMillis", "(J)V", "WhatifMeterHooks"),
  READ_INSTANT("readInstant", "(Ljava/time/Instant;)V", "WhatifMeterHooks"),
  RECORD("record", "(Ljava/lang/Object;JLjava/util/concurrent/TimeUnit;)V", "WhatifMeterHooks"),
  RECORD_DURATION("record", "(Ljava/lang/Object;Ljava/time/Duration;)V", "WhatifMeterHooks"),
  INCREMENT("increment", "(Ljava/lang/Object;D)V", "WhatifMeterHooks"),
  LEAVE_METER("leave", "()V", "WhatifMeterHooks"),
  MONITOR_ENTERED("monitorEntered", "()V"),
  SYNCHRONIZED_ENTERED("synchronizedEntered", "()V"),
  AFTER_WAIT("afterWait", "()V"),
  EXIT("exit", "(I)V"),
  VISIT("visit", "(I)V"),
  CLOSE("close", "(I)V"),
  END_CALL("endCall", "(I)V"),
  ABANDON_CALL("abandonCall", "()V"),
  RETURN_FUTURE("returnFuture", "(Ljava/lang/Object;II)V", "WhatifCalls"),
  VISIT_UNLESS_SUSPENDED("visitUnlessSuspended", "(Ljava/lang/Object;I)V", "WhatifCalls"),
  RETURN_SUSPENDING("returnSuspending", "(Ljava/lang/Object;)V", "WhatifCalls"),
  THROW_SUSPENDING("throwSuspending", "()V", "WhatifCalls"),
  COMPLETE_FUTURE("completeFuture", "(Ljava/lang/Object;)V", "WhatifCalls"),
  RESUME_CONTINUATION("resume", "(Ljava/lang/Object;Ljava/lang/Object;)V", "WhatifCalls"),
  RESUME("resume", "(I)V"),
  EXIT_METHOD("exitMethod", "(I)V", "WhatifContext"),
  END_STAGE("endStage", "(Ljava/lang/Object;Z)V", "WhatifContext"),
  HAND_OVER("handOver", "(Ljava/lang/Object;Ljava/lang/Object;I)V", "WhatifContext"),
  ENTER_ANNOTATED("enterAnnotated", "(Ljava/lang/String;)V", "WhatifContext"),
  ANNOTATE("annotate", "(Ljava/lang/String;Ljava/lang/Object;)V", "WhatifContext"),
  ENTER_CALL("enterCall", "(I)V", "WhatifContext"),
  SUSPEND("suspend", "(I)V"),
  INT_ARGUMENT("argument", "(I)V", "WhatifCalls"),
  LONG_ARGUMENT("argument", "(J)V", "WhatifCalls"),
  OBJECT_ARGUMENT("argument", "(Ljava/lang/Object;)V", "WhatifCalls"),
  OPEN("open", "(I)V"),
  BEGIN_CALL("beginCall", "()V"),
  ENTER_SUSPENDING("enterSuspending", "()V", "WhatifCalls"),
  START_SUSPENDING("startSuspending", "(Ljava/lang/Object;II)V", "WhatifCalls"),
  ENTER("enter", "(I)V"),
  ENTER_LIMITED("enterLimited", "(I)V", "WhatifContext"),
  SYNC("sync", "()V"),
  SIGNAL("signal", "(Ljava/lang/Object;)V"),
  UNMOUNTED("unmounted", "(Ljava/lang/Thread;)V"),
  BEFORE_PARK("beforePark", "(J)V"),
  BEFORE_UNSAFE_PARK("beforeUnsafePark", "(ZJ)V"),
  BEFORE_SLEEP("beforeSleep", "(J)V"),
  BEFORE_TIMED_SLEEP("beforeSleep", "(JI)V"),
  BEFORE_OBJECT_WAIT("beforeObjectWait", "(Ljava/lang/Object;JI)V"),
  BEFORE_IO("beforeIo", "(Ljava/lang/Object;I)V");

  static final String OWNER = Type.getInternalName(WhatifHooks.class);
  static final String CONTEXT_OWNER = Type.getInternalName(WhatifContext.class);
  /** The most that any call adds to the operand stack. */
  static final int STACK = 4;

  private final String method;
  private final String descriptor;
  private final String owner;

  Hook(String method, String descriptor) {
    this(method, descriptor, "WhatifHooks");
  }

  /** A hook in another class of the same package. */
  Hook(String method, String descriptor, String owner) {
    this.owner = owner;
    this.method = method;
    this.descriptor = descriptor;
  }

  /** A call whose arguments these instructions push. */
  Call call(AbstractInsnNode... arguments) {
    return new Call(this, List.of(arguments));
  }

  Call call(int id) {
    return call(push(id));
  }

  MethodInsnNode instruction() {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, OWNER.replace("WhatifHooks", owner), method, descriptor);
  }

  static AbstractInsnNode push(int value) {
    if (value >= -1 && value <= 5) {
      return new InsnNode(Opcodes.ICONST_0 + value);
    }
    if (value == (short) value) {
      return new IntInsnNode(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value);
    }
    return new LdcInsnNode(value);
  }

  /** Code that leaves the stack and the locals as it found them, so that it fits between any two instructions. */
  record Call(Hook hook, List<AbstractInsnNode> arguments) implements Comparable<Call> {
    void appendTo(InsnList code) {
      for (AbstractInsnNode argument : arguments) {
        code.add(argument.clone(Map.of()));
      }
      code.add(hook.instruction());
    }

    @Override
    public int compareTo(Call other) {
      return hook.compareTo(other.hook);
    }
  }
}
