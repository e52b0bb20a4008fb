package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.points.FutureType;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The places where a future has its result and has yet to call its listeners, and where a coroutine is resumed. */
final class CompletionHooks {
  private static final String CONTINUATION = "kotlin/coroutines/jvm/internal/BaseContinuationImpl";
  private static final Set<String> SETTERS =
      Set.of("internalComplete", "completeNull", "completeValue", "completeThrowable", "completeRelay");

  private CompletionHooks() {}

  static boolean cover(String className) {
    return FutureType.of(className) != null || className.endsWith(CONTINUATION);
  }

  static boolean concern(String className, String method) {
    FutureType type = FutureType.of(className);
    if (type == null) {
      return className.endsWith(CONTINUATION) && method.equals("resumeWith");
    }
    return switch (type) {
      case COMPLETABLE -> SETTERS.contains(method);
      case TASK -> method.equals("finishCompletion");
      case FORK_JOIN -> method.equals("setDone");
      case NETTY -> method.equals("checkNotifyWaiters");
      case GUAVA -> method.equals("releaseWaiters");
      case KOTLIN -> method.equals("completeStateFinalization");
      // Each version sets the result in other methods.
      case VERTX -> !method.startsWith("<");
    };
  }

  static void addTo(String className, Edits edits) {
    Code code = edits.code;
    if (!concern(className, code.method.name) || (code.method.access & Opcodes.ACC_STATIC) != 0) {
      return;
    }
    FutureType type = FutureType.of(className);
    Hook.Call complete = Hook.COMPLETE_FUTURE.call(new VarInsnNode(Opcodes.ALOAD, 0));
    if (type == null) {
      addToResumption(edits);
    } else if (type == FutureType.COMPLETABLE || type == FutureType.FORK_JOIN) {
      edits.onReturn(complete);
    } else if (type == FutureType.VERTX) {
      for (int i = 0; i < code.size; i++) {
        if (code.opcode(i) == Opcodes.PUTFIELD && ((FieldInsnNode) code.at(i)).name.equals("value")) {
          edits.after(i, complete);
        }
      }
    } else {
      edits.first(complete);
    }
  }

  /** Kotlin's loop runs the suspended callers one by one, and hands the last result to whoever started the coroutine. */
  private static void addToResumption(Edits edits) {
    for (int i = 0; i < edits.code.size; i++) {
      if (edits.code.at(i) instanceof MethodInsnNode call
          && (call.name.equals("invokeSuspend") || call.name.equals("resumeWith"))) {
        edits.before(i, Hook.RESUME_CONTINUATION.call(new InsnNode(Opcodes.DUP2)));
      }
    }
  }
}
