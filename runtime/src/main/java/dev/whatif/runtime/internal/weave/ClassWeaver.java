package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.ClassOutline;
import dev.whatif.runtime.internal.program.SourceMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Transforms one class once. */
final class ClassWeaver {
  /** HotSpot only interprets a method that is longer. */
  private static final int LONGEST_COMPILED = 8000;

  /** What the transformations of all classes share. */
  record Context(Options options, Predicate<String> scope, ToIntBiFunction<String, PointKind> pointIds, List<Request> requests,
      ProbeTable probes, Problems problems, Map<String, ClassOutline> outlines) {}

  private final Context context;
  private final @Nullable ClassLoader loader;
  private final String internalName;
  private final String className;
  private final boolean inScope;
  private final ClassScan scan;
  private final SourceMap sources;
  private final boolean hasMeters;
  private final ProbeTable.Plan plan;
  private final List<Request> requests = new ArrayList<>(0);
  /** Methods, by their place in the file, that grew too much: first they lose the probes not named, and then everything. */
  private final BitSet withoutFoundProbes = new BitSet(0);
  private final BitSet untouched = new BitSet(0);
  /** Methods that the user's options or annotations ask to change. */
  private final BitSet askedFor = new BitSet(0);
  /** Probing these later would transform the class again, which leaves the loop's running frame interpreted for good. */
  private final Set<String> calledByEndlessLoops = new HashSet<>();
  private final List<Probe> probes = new ArrayList<>(0);

  ClassWeaver(Context context, @Nullable ClassLoader loader, String internalName, byte[] bytes) {
    this.context = context;
    this.loader = loader;
    this.internalName = internalName;
    className = internalName.replace('/', '.');
    inScope = context.scope().test(className);
    scan = new ClassScan(bytes, inScope);
    hasMeters = !context.options().meters().isEmpty() && MeterHooks.concern(scan.reader, context.options().meters());
    plan = context.probes().planFor(className);
    sources = readSources();
    for (Request request : context.requests()) {
      if (request.spec.matchesClass(className, scan.sourceFile) || request.hasCopiesIn(sources)) {
        requests.add(request);
      }
    }
    if (inScope || (scan.smap != null && !requests.isEmpty())) {
      context.outlines().put(className, OutlineReader.read(scan.reader, sources, context.scope()));
    }
  }

  private SourceMap readSources() {
    String smap = scan.smap;
    if (smap == null || !(inScope || context.requests().stream().anyMatch(request -> request.spec.line() > 0))) {
      // The JVM drops the SMAP when it loads a class, so only the first look at the class file has it.
      ClassOutline earlier = context.outlines().get(className);
      return earlier != null ? earlier.sources() : SourceMap.of(className, scan.sourceFile);
    }
    return SourceMap.of(className, scan.sourceFile, smap, source -> context.scope().test(source.className())
        || context.requests().stream().anyMatch(request -> request.spec.namesLine(source)));
  }

  /** False if the class certainly stays as it is. */
  boolean mayChange() {
    return !scan.mayNeedHooks.isEmpty() || needsEveryMethod() || !plan.isEmpty() || JdkRules.cover(internalName);
  }

  /** Whether the class needs only wait hooks, and would lose none by getting them later. */
  boolean canWait() {
    return !scan.mayNeedHooks.isEmpty() && !scan.mayLoopOverHooks && !inScope && !needsEveryMethod()
        && !JdkRules.cover(internalName);
  }

  private boolean needsEveryMethod() {
    return !requests.isEmpty() || scan.hasPointAnnotations || hasMeters || internalName.equals(PointHooks.BRIDGE);
  }

  /** The new class file, or null if nothing changes. */
  byte @Nullable [] weave() {
    byte[] woven = mayChange() ? weaveWithinLimits() : null;
    context.probes().setWoven(className, probes);
    return woven;
  }

  private byte @Nullable [] weaveWithinLimits() {
    while (true) {
      ClassNode type = parse();
      if (searches() && calledByEndlessLoops.addAll(Loop.ownMethodsCalledEndlessly(type))) {
        type = parse();
      }
      BitSet changed = edit(type);
      if (changed.isEmpty()) {
        return null;
      }
      try {
        byte[] woven = write(type, changed);
        BitSet tooLong = noLongerCompiled(woven);
        if (tooLong.isEmpty()) {
          return woven;
        }
        for (int i = tooLong.nextSetBit(0); i >= 0; i = tooLong.nextSetBit(i + 1)) {
          retreat(type, i, "too long for the JIT to compile");
        }
      } catch (MethodTooLargeException e) {
        int index = 0;
        for (MethodNode method : type.methods) {
          if (method.name.equals(e.getMethodName()) && method.desc.equals(e.getDescriptor())) {
            break;
          }
          index++;
        }
        if (untouched.get(index)) {
          throw e;
        }
        retreat(type, index, "longer than a class file allows");
      }
    }
  }

  private BitSet noLongerCompiled(byte[] woven) {
    BitSet tooLong = new BitSet();
    if (woven.length > LONGEST_COMPILED) {
      int[] lengths = new ClassScan(woven, false).codeLengths;
      for (int i = 0; i < lengths.length; i++) {
        boolean mustStay = askedFor.get(i) && withoutFoundProbes.get(i);
        tooLong.set(i, lengths[i] > LONGEST_COMPILED && scan.codeLengths[i] <= LONGEST_COMPILED && !mustStay);
      }
    }
    return tooLong;
  }

  private void retreat(ClassNode type, int index, String why) {
    String method = type.methods.get(index).name;
    String start = "The method " + className + "#" + method;
    if (withoutFoundProbes.get(index)) {
      untouched.set(index);
      context.problems().add(start + " was left as it was, because hooks would make it " + why + ".");
    } else {
      withoutFoundProbes.set(index);
      if (plan.lines().containsKey(method)) {
        context.problems().add(start + " got no probes, because they would make it " + why + ".");
      }
    }
  }

  /** Reads all members, but the code only of the methods that may change. */
  private ClassNode parse() {
    ClassNode type = new ClassNode(Opcodes.ASM9) {
      @Override
      public @Nullable MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        int index = methods.size();
        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
        boolean wanted = scan.mayNeedHooks.get(index) || needsEveryMethod() || plan.concerns(name)
            || calledByEndlessLoops.contains(name.concat(descriptor))
            || JdkRules.first(internalName, name, descriptor) != null || JdkRules.runsSelectAction(internalName, name)
            || HandOverHooks.concern(internalName, name) || CompletionHooks.concern(internalName, name);
        return wanted && !untouched.get(index) ? method : null;
      }
    };
    scan.reader.accept(type, ClassReader.EXPAND_FRAMES);
    type.sourceFile = scan.sourceFile;
    return type;
  }

  /** Returns the methods that it changed. */
  private BitSet edit(ClassNode type) {
    BitSet changed = new BitSet();
    Map<Edits, Integer> indexes = new HashMap<>();
    List<Edits> bodies = new ArrayList<>();
    for (int i = 0; i < type.methods.size(); i++) {
      MethodNode method = type.methods.get(i);
      if (internalName.equals(PointHooks.BRIDGE) && !method.name.startsWith("<")
          && (method.access & Opcodes.ACC_SYNTHETIC) == 0) {
        PointHooks.bridge(method);
        changed.set(i);
      } else if (method.instructions.size() > 0) {
        Edits body = new Edits(new Code(method, sources), (type.version & 0xFFFF) >= Opcodes.V1_6);
        bodies.add(body);
        indexes.put(body, i);
      }
    }
    Hierarchy hierarchy = new Hierarchy(loader, context.scope(), type);
    Map<Edits, BitSet> namedLines = addRequested(type, bodies, hierarchy);
    WaitHooks waits = new WaitHooks(type, inScope, hierarchy);
    probes.clear();
    if (needsEveryMethod() || !plan.inclusive().isEmpty()) {
      probes.addAll(new ContextHooks(type, context, hierarchy).addTo(bodies, requests, plan));
    }
    for (Edits body : bodies) {
      int index = Objects.requireNonNull(indexes.get(body));
      askedFor.set(index, body.changed() || namedLines.containsKey(body));
      if ((body.code.method.access & Opcodes.ACC_BRIDGE) == 0) {
        addProbes(body, hierarchy, namedLines.getOrDefault(body, new BitSet(0)), !withoutFoundProbes.get(index));
      }
      waits.addTo(body);
      HandOverHooks.addTo(internalName, body);
      CompletionHooks.addTo(internalName, body);
      if (body.changed()) {
        body.apply();
        changed.set(index);
      }
    }
    return changed;
  }

  /** Adds the progress points, and returns the lines that are named as targets; line 0 is the whole method. */
  private Map<Edits, BitSet> addRequested(ClassNode type, List<Edits> bodies, Hierarchy hierarchy) {
    Map<Edits, BitSet> namedLines = new HashMap<>();
    for (Request request : requests) {
      List<Edits> selected = request.select(type, bodies, hierarchy);
      if (request.role != Request.Role.TARGET) {
        new PointHooks(type, hierarchy).add(request, selected);
        continue;
      }
      for (Edits body : selected) {
        BitSet lines = namedLines.getOrDefault(body, new BitSet());
        lines.or(request.linesIn(body.code));
        namedLines.put(body, lines);
      }
    }
    if (scan.hasPointAnnotations) {
      new PointHooks(type, hierarchy).addAnnotated(bodies, context.pointIds());
    }
    if (hasMeters) {
      MeterHooks.add(type, bodies, context.options().meters());
    }
    return namedLines;
  }

  private boolean searches() {
    return inScope && context.options().targets().isEmpty() && !context.options().surveyOnly();
  }

  private void addProbes(Edits body, Hierarchy hierarchy, BitSet named, boolean withFound) {
    String method = body.code.method.name;
    ProbeHooks hooks = new ProbeHooks(body, hierarchy);
    boolean called = calledByEndlessLoops.contains(method.concat(body.code.method.desc));
    BitSet permanent = withFound && searches() ? hooks.permanentLines(context.options().mode(), called) : new BitSet();
    permanent.or(named);
    BitSet lines = body.code.lines();
    lines.set(0);
    lines.and(withFound ? plan.lines().getOrDefault(method, permanent) : permanent);
    lines.or(permanent);
    for (int line = lines.nextSetBit(0); line >= 0; line = lines.nextSetBit(line + 1)) {
      Target target = new Target(className, method, line).writtenAt(sources.sourceOf(line));
      int id = context.probes().idOf(target);
      hooks.probe(line, id);
      probes.add(new Probe(id, target, scan.sourceFile, named.get(line), permanent.get(line)));
    }
    BitSet suspended = plan.callbacks().get(method);
    if (suspended != null && withFound) {
      for (int id = suspended.nextSetBit(0); id >= 0; id = suspended.nextSetBit(id + 1)) {
        hooks.callback(id);
      }
    }
  }

  /** Methods that have not changed are copied byte for byte. */
  private byte[] write(ClassNode type, BitSet changed) {
    ClassWriter writer = new ClassWriter(scan.reader, 0);
    scan.reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
      private int next;

      @Override
      public @Nullable MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        int index = next++;
        if (!changed.get(index)) {
          return super.visitMethod(access, name, descriptor, signature, thrown);
        }
        type.methods.get(index).accept(writer);
        return null;
      }
    }, 0);
    return writer.toByteArray();
  }
}
