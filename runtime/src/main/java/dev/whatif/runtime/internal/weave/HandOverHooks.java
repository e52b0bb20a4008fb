package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.boot.WhatifContext;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The JDK's methods that hand a task over or run it, for JDK 17 to 25. A name that a JDK lacks does no harm. */
final class HandOverHooks {
  private static final String POOL = "java/util/concurrent/ThreadPoolExecutor";
  private static final String FUTURE = "java/util/concurrent/CompletableFuture$";
  private static final String TASK = "java/util/concurrent/ForkJoinTask";
  private static final String FORK_JOIN = "java/util/concurrent/ForkJoinPool";
  private static final String WORK_QUEUE = "java/util/concurrent/ForkJoinPool$WorkQueue";
  private static final String SCHEDULED = "java/util/concurrent/ScheduledThreadPoolExecutor";
  private static final String PER_TASK = "java/util/concurrent/ThreadPerTaskExecutor";
  private static final String DISCARDING = "java/util/concurrent/ThreadPoolExecutor$DiscardOldestPolicy";
  /** The parts of a {@code CompletableFuture} that run the program's code. */
  private static final Set<String> STAGES = Set.of("AsyncSupply", "AsyncRun", "UniApply", "UniAccept", "UniRun",
      "UniWhenComplete", "UniHandle", "UniExceptionally", "UniComposeExceptionally", "UniCompose", "BiApply", "BiAccept", "BiRun",
      "OrApply", "OrAccept", "OrRun");
  private static final Set<String> QUEUES = Set.of("java/util/concurrent/ArrayBlockingQueue",
      "java/util/concurrent/LinkedBlockingDeque", "java/util/concurrent/LinkedBlockingQueue",
      "java/util/concurrent/LinkedTransferQueue", "java/util/concurrent/PriorityBlockingQueue");
  /** Where those queues' removals end up, also their iterators'. */
  private static final Set<String> REMOVALS =
      Set.of("drainTo", "clear", "poll", "pollFirst", "pollLast", "remove", "removeAt", "unlink", "bulkRemove");
  private static final Map<String, Set<String>> METHODS = Map.of(
      POOL, Set.of("execute", "reject", "remove", "runWorker", "getTask", "processWorkerExit"),
      SCHEDULED, Set.of("delayedExecute"),
      DISCARDING, Set.of("rejectedExecution"),
      PER_TASK, Set.of("start"),
      TASK, Set.of("fork", "awaitDone"),
      FORK_JOIN, Set.of("externalSubmit", "poolSubmit", "scheduleDelayedTask", "helpJoin", "helpComplete", "helpQuiesce",
          "helpQuiescePool", "externalHelpQuiesce", "externalHelpQuiescePool"),
      WORK_QUEUE, Set.of("topLevelExec", "tryRemoveAndExec", "helpComplete", "helpAsyncBlocker"),
      JdkRules.THREAD, Set.of("runWith"),
      JdkRules.VIRTUAL_THREAD, Set.of("start", "runWith"));

  private HandOverHooks() {}

  static boolean cover(String className) {
    return METHODS.containsKey(className) || isStage(className) || QUEUES.contains(className);
  }

  private static boolean isStage(String className) {
    return className.startsWith(FUTURE) && STAGES.contains(className.substring(FUTURE.length()));
  }

  static boolean concern(String className, String method) {
    return isStage(className) || METHODS.getOrDefault(className, Set.of()).contains(method)
        || (QUEUES.contains(className) && REMOVALS.contains(method));
  }

  static void addTo(String className, Edits edits) {
    MethodNode method = edits.code.method;
    if (!concern(className, method.name)) {
      return;
    }
    if (isStage(className)) {
      addToStage(className, edits);
    } else if (QUEUES.contains(className)) {
      // Workers poll with a timeout.
      if (!method.desc.startsWith("(J")) {
        edits.onReturn(call(WhatifContext.REMOVE, local(0), none()));
      }
    } else if (className.equals(POOL) || className.equals(SCHEDULED) || className.equals(DISCARDING)) {
      addToThreadPool(edits);
    } else if (method.name.equals("runWith")) {
      edits.around(call(WhatifContext.BEGIN_TASK, local(0), none()), endTask(), endTask());
    } else if (className.equals(PER_TASK) && method.desc.startsWith("(Ljava/lang/Thread;)")) {
      edits.first(call(WhatifContext.START, local(1), local(0)));
    } else if (className.equals(JdkRules.VIRTUAL_THREAD) && method.desc.startsWith("(L")) {
      edits.first(call(WhatifContext.START, local(0), none()));
    } else {
      addToForkJoin(edits);
    }
  }

  private static void addToStage(String className, Edits edits) {
    Hook.Call begin = call(WhatifContext.BEGIN_STAGE, local(0), none());
    switch (edits.code.method.name) {
      case "<init>" -> edits.first(call(WhatifContext.CREATE_STAGE, local(0), none()));
      case "run" -> edits.around(begin, Hook.END_STAGE.call(local(0), Hook.push(0)), endTask());
      case "tryFire" -> edits.around(begin, Hook.END_STAGE.call(local(0), local(0),
          new MethodInsnNode(Opcodes.INVOKEVIRTUAL, className, "isLive", "()Z")), endTask());
      default -> { }
    }
  }

  /** A worker's loop may be running already, so the hooks that it needs for each task lie in what it calls. */
  private static void addToThreadPool(Edits edits) {
    Code code = edits.code;
    Hook.Call idle = call(WhatifContext.NEXT_TASK, none(), none());
    switch (code.method.name) {
      case "execute", "delayedExecute" -> edits.first(call(WhatifContext.ENQUEUE, local(1), local(0)));
      case "reject" -> edits.first(call(WhatifContext.REJECT, local(1), local(0)));
      case "remove" -> edits.first(call(WhatifContext.DISCARD, local(1), local(0)));
      case "runWorker" -> edits.first(Hook.HAND_OVER.call(local(1),
          new FieldInsnNode(Opcodes.GETFIELD, POOL.concat("$Worker"), "firstTask", "Ljava/lang/Runnable;"), local(0),
          Hook.push(WhatifContext.NEXT_TASK)));
      case "processWorkerExit" -> edits.first(idle);
      case "getTask" -> {
        edits.first(idle);
        edits.onReturn(call(WhatifContext.NEXT_TASK, new InsnNode(Opcodes.DUP), local(0)));
      }
      default -> {
        for (int i = 0; i < code.size; i++) {
          if (code.at(i) instanceof MethodInsnNode poll && poll.name.equals("poll")) {
            edits.after(i, call(WhatifContext.DISCARD, new InsnNode(Opcodes.DUP), local(2)));
          }
        }
      }
    }
  }

  /** Only a task that comes from a queue changes the context. One that is invoked is a plain call. */
  private static void addToForkJoin(Edits edits) {
    Code code = edits.code;
    String name = code.method.name;
    if (name.equals("fork")) {
      edits.first(call(WhatifContext.SUBMIT, local(0), none()));
    } else if (name.endsWith("Submit") || name.equals("scheduleDelayedTask")) {
      edits.first(call(WhatifContext.SUBMIT, local(code.method.desc.startsWith("(Z") ? 2 : 1), local(0)));
    }
    for (int i = 0; i < code.size; i++) {
      // It catches all that a task throws.
      if (code.at(i) instanceof MethodInsnNode run && run.name.equals("doExec")) {
        edits.before(i, call(WhatifContext.BEGIN_TASK, new InsnNode(Opcodes.DUP), none()));
        edits.after(i, endTask());
      }
    }
  }

  private static Hook.Call endTask() {
    return call(WhatifContext.END_TASK, none(), none());
  }

  private static Hook.Call call(int event, AbstractInsnNode subject, AbstractInsnNode other) {
    return Hook.HAND_OVER.call(subject, other, Hook.push(event));
  }

  private static AbstractInsnNode local(int index) {
    return new VarInsnNode(Opcodes.ALOAD, index);
  }

  private static AbstractInsnNode none() {
    return new InsnNode(Opcodes.ACONST_NULL);
  }
}
