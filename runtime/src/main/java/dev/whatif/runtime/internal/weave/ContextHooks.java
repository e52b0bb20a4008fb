package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.context.Gates;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds what one class needs for contexts: annotated regions, callers, and the probes of targets that are not plain. */
final class ContextHooks {
  private static final String ATTRIBUTE = "Ldev/whatif/RegionAttribute;";

  private final ClassNode owner;
  private final String className;
  private final ClassWeaver.Context context;
  private final Hierarchy hierarchy;
  private final List<Probe> probes = new ArrayList<>();

  ContextHooks(ClassNode owner, ClassWeaver.Context context, Hierarchy hierarchy) {
    this.owner = owner;
    this.context = context;
    this.hierarchy = hierarchy;
    className = owner.name.replace('/', '.');
  }

  /** Returns the probes that it added. */
  List<Probe> addTo(List<Edits> bodies, List<Request> requests, ProbeTable.Plan plan) {
    for (Edits body : bodies) {
      // The compiler copies a method's annotations to its bridges.
      if ((body.code.method.access & Opcodes.ACC_BRIDGE) == 0) {
        addAnnotated(body);
        if (plan.inclusive().contains(body.code.method.name)) {
          probe(body, new Target(className, body.code.method.name, 0, true, ""), false);
        }
      }
    }
    for (Request request : requests) {
      for (Edits body : request.isOfContext() ? request.select(owner, bodies, hierarchy) : List.<Edits>of()) {
        if (request.role == Request.Role.CALLER) {
          follow(body, Gates.idOf(request.spec.text()));
        } else {
          for (Target target : request.targetsIn(className, body.code)) {
            probe(body, target, true);
          }
        }
      }
    }
    return probes;
  }

  private void probe(Edits body, Target target, boolean named) {
    int id = context.probes().idOf(target);
    if (target.inclusive()) {
      follow(body, Gates.idOf(target));
    } else {
      new ProbeHooks(body, hierarchy).probe(target.line(), id, Hook.ENTER_LIMITED);
    }
    probes.add(new Probe(id, target, owner.sourceFile, named, named));
  }

  private static void follow(Edits body, int method) {
    around(body, Hook.ENTER_CALL.call(method));
  }

  private static void around(Edits body, Hook.Call first) {
    body.around(first, Hook.EXIT_METHOD.call(1), Hook.EXIT_METHOD.call(0));
  }

  private static void addAnnotated(Edits body) {
    MethodNode method = body.code.method;
    AnnotationNode region = find(method.visibleAnnotations, PointHooks.IN_REGION);
    if (region == null) {
      return;
    }
    String name = valueOf(region, "value") instanceof String given && !given.isEmpty() ? given : method.name;
    around(body, Hook.ENTER_ANNOTATED.call(new LdcInsnNode(name)));
    for (Object constant : valueOf(region, "attributes") instanceof List<?> given ? given : List.of()) {
      String[] parts = constant.toString().split("=", 2);
      body.first(Hook.ANNOTATE.call(new LdcInsnNode(parts[0]), new LdcInsnNode(parts.length > 1 ? parts[1] : "true")));
    }
    List<AnnotationNode>[] annotations = method.visibleParameterAnnotations;
    Type[] types = Type.getArgumentTypes(method.desc);
    int local = (method.access & Opcodes.ACC_STATIC) != 0 ? 0 : 1;
    for (int i = 0; annotations != null && i < Math.min(types.length, annotations.length); local += types[i++].getSize()) {
      AnnotationNode attribute = find(annotations[i], ATTRIBUTE);
      if (attribute != null) {
        body.first(annotate(String.valueOf(valueOf(attribute, "value")), types[i], local));
      }
    }
  }

  private static Hook.Call annotate(String key, Type type, int local) {
    AbstractInsnNode load = new VarInsnNode(type.getOpcode(Opcodes.ILOAD), local);
    if (type.getSort() >= Type.ARRAY) {
      return Hook.ANNOTATE.call(new LdcInsnNode(key), load);
    }
    String parameter = type.getSort() == Type.BYTE || type.getSort() == Type.SHORT ? "I" : type.getDescriptor();
    return Hook.ANNOTATE.call(new LdcInsnNode(key), load, new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/String", "valueOf",
        String.join("", "(", parameter, ")Ljava/lang/String;")));
  }

  private static @Nullable AnnotationNode find(@Nullable List<AnnotationNode> annotations, String descriptor) {
    for (int i = 0; annotations != null && i < annotations.size(); i++) {
      if (annotations.get(i).desc.equals(descriptor)) {
        return annotations.get(i);
      }
    }
    return null;
  }

  private static @Nullable Object valueOf(AnnotationNode annotation, String name) {
    for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
      if (annotation.values.get(i).equals(name)) {
        return annotation.values.get(i + 1);
      }
    }
    return null;
  }
}
