package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.PointKind;
import dev.whatif.runtime.internal.boot.WhatifCalls;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds the progress points of one class. */
final class PointHooks {
  static final String BRIDGE = "dev/whatif/Bridge";
  static final String THROUGHPUT_POINT = "Ldev/whatif/ThroughputPoint;";
  static final String LATENCY_POINT = "Ldev/whatif/LatencyPoint;";
  static final String IN_REGION = "Ldev/whatif/InRegion;";

  /** The endings of the names of the types that stand for a result which is yet to come. */
  private static final List<String> FUTURES = List.of("java/util/concurrent/Future", "java/util/concurrent/CompletionStage",
      "java/util/concurrent/CompletableFuture", "java/util/concurrent/Flow$Publisher", "vertx/core/Future",
      "kotlinx/coroutines/Deferred", "reactivestreams/Publisher", "scala/concurrent/Future", "smallrye/mutiny/Uni");

  private final ClassNode owner;
  private final Hierarchy hierarchy;

  PointHooks(ClassNode owner, Hierarchy hierarchy) {
    this.owner = owner;
    this.hierarchy = hierarchy;
  }

  /** Makes a method of the API's bridge call the hook of the same name. */
  static void bridge(MethodNode method) {
    method.instructions.clear();
    method.localVariables = null;
    int local = 0;
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      method.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), local);
      local += parameter.getSize();
    }
    // The bridge passes contexts and scopes as plain objects, and nothing else.
    String hooks = method.desc.contains("Ljava/lang/Object;") ? Hook.CONTEXT_OWNER : Hook.OWNER;
    method.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, method.name, method.desc, false);
    method.visitInsn(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN));
    method.maxStack = Math.max(local, 2);
  }

  void add(Request request, List<Edits> methods) {
    if (request.point < 0 || request.isOfContext()) {
      return;
    }
    if (request.spec.line() == 0) {
      addToMethods(request.role, request.point, methods);
      return;
    }
    // A lambda within a line is part of one execution of that line, however often it runs.
    List<Edits> outermost = new ArrayList<>();
    for (Edits method : methods) {
      if (!method.code.method.name.contains("lambda$")) {
        outermost.add(method);
      }
    }
    for (Edits method : outermost.isEmpty() ? outermostLambdas(methods) : outermost) {
      SuspendFunction suspending = SuspendFunction.of(owner, method.code);
      LinePoint line = new LinePoint(method, request.linesIn(method.code), suspending);
      if (request.role == Request.Role.OPEN) {
        line.atStart(SpanArguments.beforeLine(Hook.OPEN.call(request.point), method.code, suspending));
      } else if (request.role == Request.Role.CLOSE) {
        line.atCompletion(SpanArguments.beforeLine(Hook.CLOSE.call(request.point), method.code, suspending));
      } else {
        line.atCompletion(Hook.VISIT.call(request.point));
      }
    }
  }

  private static List<Edits> outermostLambdas(List<Edits> lambdas) {
    Set<String> nested = new HashSet<>();
    for (Edits lambda : lambdas) {
      for (AbstractInsnNode node : lambda.code.method.instructions) {
        if (node instanceof InvokeDynamicInsnNode creation && creation.bsmArgs.length > 1
            && creation.bsmArgs[1] instanceof Handle body) {
          nested.add(body.getName());
        }
      }
    }
    List<Edits> outermost = new ArrayList<>();
    for (Edits lambda : lambdas) {
      if (!nested.contains(lambda.code.method.name)) {
        outermost.add(lambda);
      }
    }
    return outermost;
  }

  void addAnnotated(List<Edits> methods, ToIntBiFunction<String, PointKind> pointIds) {
    for (PointKind kind : List.of(PointKind.THROUGHPUT, PointKind.LATENCY)) {
      boolean throughput = kind == PointKind.THROUGHPUT;
      Map<String, List<Edits>> byName = new LinkedHashMap<>();
      for (Edits method : methods) {
        String name = pointName(method.code.method, throughput ? THROUGHPUT_POINT : LATENCY_POINT);
        if (name != null) {
          List<Edits> named = byName.getOrDefault(name, new ArrayList<>());
          named.add(method);
          byName.put(name, named);
        }
      }
      for (Map.Entry<String, List<Edits>> named : byName.entrySet()) {
        int point = pointIds.applyAsInt(named.getKey(), kind);
        if (point >= 0) {
          addToMethods(throughput ? Request.Role.VISIT : Request.Role.TIME_CALLS, point, named.getValue());
        }
      }
    }
  }

  private @Nullable String pointName(MethodNode method, String descriptor) {
    // The compiler copies a method's annotations to its bridges.
    if (method.visibleAnnotations != null && (method.access & Opcodes.ACC_BRIDGE) == 0) {
      for (AnnotationNode annotation : method.visibleAnnotations) {
        if (annotation.desc.equals(descriptor)) {
          String name = annotation.values == null ? "" : annotation.values.get(1).toString();
          return name.isEmpty() ? owner.name.replace('/', '.').concat("#").concat(method.name) : name;
        }
      }
    }
    return null;
  }

  private void addToMethods(Request.Role role, int point, List<Edits> methods) {
    for (Edits method : methods) {
      SuspendFunction suspending = SuspendFunction.of(owner, method.code);
      if (delegates(method.code, suspending, methods)) {
        continue;
      }
      if (suspending != null) {
        addToSuspending(role, point, method, suspending);
      } else if (role == Request.Role.OPEN) {
        int intactUpTo = method.code.isConstructor() ? method.code.size : 0;
        method.first(SpanArguments.before(Hook.OPEN.call(point), method.code, intactUpTo));
      } else {
        addToReturns(role, point, method);
      }
    }
  }

  private void addToReturns(Request.Role role, int point, Edits method) {
    Type result = Type.getReturnType(method.code.method.desc);
    Hook.Call returning = result.getSort() == Type.OBJECT && hierarchy.isSubtypeOfAny(result.getInternalName(), FUTURES)
        ? completing(Hook.RETURN_FUTURE, List.of(new InsnNode(Opcodes.DUP)), point, role)
        : (role == Request.Role.TIME_CALLS ? Hook.END_CALL : role == Request.Role.CLOSE ? Hook.CLOSE : Hook.VISIT).call(point);
    switch (role) {
      case TIME_CALLS -> method.around(Hook.BEGIN_CALL.call(), returning, Hook.ABANDON_CALL.call());
      case CLOSE -> method.onReturn(SpanArguments.before(returning, method.code, method.code.size));
      default -> method.onReturn(returning);
    }
  }

  private static void addToSuspending(Request.Role role, int point, Edits method, SuspendFunction function) {
    if (role == Request.Role.VISIT && function.isStateMachine()) {
      method.onReturn(Hook.VISIT_UNLESS_SUSPENDED.call(new InsnNode(Opcodes.DUP), Hook.push(point)));
      return;
    }
    Hook.Call start = completing(Hook.START_SUSPENDING, function.loadCaller(), point, role);
    if (role != Request.Role.OPEN) {
      method.around(
          Hook.ENTER_SUSPENDING.call(), Hook.RETURN_SUSPENDING.call(new InsnNode(Opcodes.DUP)), Hook.THROW_SUSPENDING.call());
    }
    boolean ofSpan = role == Request.Role.OPEN || role == Request.Role.CLOSE;
    function.atStart(method, ofSpan ? SpanArguments.before(start, method.code, function.start() + 1) : start);
  }

  /** A call of a hook that takes the object to wait for, and what its completion does to the point. */
  private static Hook.Call completing(Hook hook, List<AbstractInsnNode> awaited, int point, Request.Role role) {
    List<AbstractInsnNode> arguments = new ArrayList<>(awaited);
    arguments.add(Hook.push(point));
    arguments.add(Hook.push(switch (role) {
      case TIME_CALLS -> WhatifCalls.TIME;
      case OPEN -> WhatifCalls.OPEN;
      case CLOSE -> WhatifCalls.CLOSE;
      default -> WhatifCalls.VISIT;
    }));
    return new Hook.Call(hook, arguments);
  }

  /** Whether the method cannot return without calling one of its overloads that has the same point. */
  private boolean delegates(Code code, @Nullable SuspendFunction suspending, List<Edits> marked) {
    BitSet calls = new BitSet();
    for (int i = 0; i < code.size; i++) {
      if (code.at(i) instanceof MethodInsnNode call && call.owner.equals(owner.name) && call.name.equals(code.method.name)
          && !call.desc.equals(code.method.desc) && (!code.isConstructor() || code.isSuperCall(i))) {
        for (Edits other : marked) {
          if (other.code.method.name.equals(call.name) && other.code.method.desc.equals(call.desc)) {
            calls.set(i);
          }
        }
      }
    }
    if (calls.isEmpty()) {
      return false;
    }
    if (suspending != null) {
      // All that follows a suspension is also reached when the callee returns at once.
      calls.or(suspending.resumptions());
    }
    BitSet reached = code.reachableUpTo(calls);
    for (int i = reached.nextSetBit(0); i >= 0; i = reached.nextSetBit(i + 1)) {
      if (code.isReturn(i) && (suspending == null || !suspending.suspendsAt(i))) {
        return false;
      }
    }
    return true;
  }
}
