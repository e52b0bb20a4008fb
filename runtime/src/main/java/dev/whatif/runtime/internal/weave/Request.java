package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.LatencySpec;
import dev.whatif.profile.NearMatches;
import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Source;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.program.SourceMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A SPEC from the options, what to do where it matches, and what the classes seen so far had to offer it. Thread-safe. */
final class Request {
  /** {@code CONTEXT} is a target that is not plain, and {@code CALLER} a method that one is limited to. */
  enum Role { VISIT, TIME_CALLS, OPEN, CLOSE, TARGET, CONTEXT, CALLER }

  private static final int MAX_LISTED_METHODS = 12;

  final Spec spec;
  final Role role;
  /** The progress point's id. */
  final int point;
  private final Set<String> methods = new TreeSet<>();
  private final Set<String> overloads = new TreeSet<>();
  private final BitSet lines = new BitSet();
  private @Nullable String obstacle;
  private boolean classSeen;
  private boolean matched;

  Request(Spec spec, Role role, int point) {
    this.spec = spec;
    this.role = role;
    this.point = point;
  }

  static List<Request> allOf(Options options, ToIntBiFunction<String, PointKind> pointIds) {
    List<Request> requests = new ArrayList<>();
    for (Spec spec : options.progress()) {
      requests.add(new Request(spec, Role.VISIT, pointIds.applyAsInt(spec.toString(), PointKind.THROUGHPUT)));
    }
    for (LatencySpec latency : options.latency()) {
      int point = pointIds.applyAsInt(latency.toString(), PointKind.LATENCY);
      Spec end = latency.end();
      requests.add(new Request(latency.begin(), end == null ? Role.TIME_CALLS : Role.OPEN, point));
      if (end != null) {
        requests.add(new Request(end, Role.CLOSE, point));
      }
    }
    Set<String> callers = new HashSet<>();
    for (Spec spec : options.targets()) {
      requests.add(new Request(spec, spec.isPlain() ? Role.TARGET : Role.CONTEXT, 0));
      for (Spec caller : spec.within()) {
        if (callers.add(caller.text())) {
          requests.add(new Request(caller, Role.CALLER, 0));
        }
      }
    }
    return requests;
  }

  boolean isOfContext() {
    return role == Role.CONTEXT || role == Role.CALLER;
  }

  boolean names(Target target) {
    return (role == Role.TARGET || role == Role.CONTEXT) && spec.names(target);
  }

  /** Whether the SPEC is a line of a file that has code inlined into this class. */
  boolean hasCopiesIn(SourceMap sources) {
    for (Source copy : sources.copies()) {
      if (spec.line() > 0 && isInSameFile(copy)) {
        return true;
      }
    }
    return false;
  }

  private boolean isInSameFile(Source source) {
    return spec.matchesClass(source.className(), source.fileName());
  }

  /** What the method's class file calls the SPEC's line, which differs for each inlined copy; 0 if the SPEC is a method. */
  BitSet linesIn(Code code) {
    BitSet named = code.lines();
    for (int line = named.nextSetBit(0); line >= 0; line = named.nextSetBit(line + 1)) {
      named.set(line, spec.namesLine(code.sources.sourceOf(line)));
    }
    named.set(0, spec.line() == 0);
    return named;
  }

  /** The SPEC's targets in a method that it has selected. */
  List<Target> targetsIn(String className, Code code) {
    Target named = spec.targetIn(className, code.method.name);
    List<Target> targets = new ArrayList<>();
    BitSet own = linesIn(code);
    for (int line = own.nextSetBit(0); line >= 0; line = own.nextSetBit(line + 1)) {
      targets.add(new Target(className, named.method(), line, named.inclusive(), named.within())
          .writtenAt(code.sources.sourceOf(line)));
    }
    return targets;
  }

  /** The lines of the SPEC's file that have code in the method. */
  private BitSet writtenLines(Code code) {
    BitSet written = new BitSet();
    BitSet all = code.lines();
    for (int line = all.nextSetBit(0); line >= 0; line = all.nextSetBit(line + 1)) {
      Source source = code.sources.sourceOf(line);
      if (isInSameFile(source)) {
        written.set(source.line());
      }
    }
    return written;
  }

  /** The methods that the SPEC names, or that hold its line, among those of a class that it matches. */
  List<Edits> select(ClassNode type, List<Edits> bodies, Hierarchy hierarchy) {
    String className = type.name.replace('/', '.');
    List<Edits> selected = new ArrayList<>();
    BitSet linesHere = new BitSet();
    for (Edits body : bodies) {
      MethodNode method = body.code.method;
      if ((method.access & Opcodes.ACC_BRIDGE) == 0) {
        BitSet own = spec.line() > 0 ? writtenLines(body.code) : new BitSet(0);
        linesHere.or(own);
        if (spec.line() > 0 ? own.get(spec.line()) : spec.matchesMethod(className, method.name, method.desc)) {
          selected.add(body);
        }
      }
    }
    String reason = selected.isEmpty() && spec.line() == 0 ? findObstacle(type, hierarchy) : null;
    synchronized (this) {
      classSeen = true;
      matched |= !selected.isEmpty();
      obstacle = reason == null ? obstacle : reason;
      lines.or(linesHere);
      if (!matched) {
        rememberMethods(type);
      }
    }
    return selected;
  }

  private @Nullable String findObstacle(ClassNode type, Hierarchy hierarchy) {
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_BRIDGE) == 0
          && spec.matchesMethod(type.name.replace('/', '.'), method.name, method.desc)) {
        return (method.access & Opcodes.ACC_NATIVE) != 0
            ? "that method is native, so it has no code to mark. Name a method that calls it."
            : "that method is abstract, so it has no code to mark. Name the method of a class that implements it.";
      }
    }
    String ancestor = hierarchy.ancestorWith(type, spec);
    return ancestor == null ? null : "the class inherits that method. Name it as " + ancestor + "#" + spec.method() + ".";
  }

  private void rememberMethods(ClassNode type) {
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_SYNTHETIC) == 0 && !method.name.equals("<clinit>")) {
        methods.add(method.name);
        if (method.name.equals(spec.method())) {
          List<String> parameters = new ArrayList<>();
          for (Type parameter : Type.getArgumentTypes(method.desc)) {
            parameters.add(parameter.getClassName());
          }
          overloads.add(method.name + "(" + String.join(",", parameters) + ")");
        }
      }
    }
  }

  /** A class that matches could not be changed. */
  synchronized void obstruct(String reason) {
    classSeen = true;
    obstacle = reason;
  }

  /** Why the SPEC has marked nothing so far, or null if it has. */
  synchronized @Nullable String problem(Collection<String> loadedClasses) {
    if (matched || spec.region() != null) {
      return null;
    }
    String start = spec + " matches nothing: ";
    if (obstacle != null) {
      return start + obstacle;
    }
    if (!classSeen) {
      String missing = spec.isFile() ? "no class from " + spec.className() : "no class named " + spec.className();
      return start + missing + " was loaded." + similarClasses(loadedClasses);
    }
    if (spec.line() > 0) {
      return start + (lines.isEmpty() ? "its class has no line numbers. Compile it with -g, or name a method." : nearestLines());
    }
    if (!overloads.isEmpty()) {
      return start + "no overload has those parameter types. The class has " + String.join(" and ", overloads) + ".";
    }
    String hint = NearMatches.hint(spec.method(), methods);
    if (hint.isEmpty() && !methods.isEmpty()) {
      List<String> listed = new ArrayList<>(methods).subList(0, Math.min(methods.size(), MAX_LISTED_METHODS));
      hint = " Its methods " + (listed.size() < methods.size() ? "include " : "are ") + String.join(", ", listed) + ".";
    }
    return start + "the class has no method " + spec.method() + "." + hint;
  }

  private String nearestLines() {
    int before = lines.previousSetBit(spec.line());
    int after = lines.nextSetBit(spec.line());
    String nearest = before > 0 && after > 0 ? "lines with code are " + before + " and " + after
        : "line with code is " + Math.max(before, after);
    return "line " + spec.line() + " has no code in the classes that were loaded. The nearest " + nearest + ".";
  }

  private String similarClasses(Collection<String> loadedClasses) {
    String wanted = spec.className();
    String ending = wanted.substring(Math.max(0, wanted.lastIndexOf('.')));
    Set<String> files = new TreeSet<>();
    Set<String> namesakes = new TreeSet<>();
    for (String name : loadedClasses) {
      String simple = name.substring(name.lastIndexOf('.') + 1);
      if (spec.isFile() && !simple.contains("$")) {
        files.add(simple + ending);
      } else if (!spec.isFile() && (ending.equals(simple) || ending.equals("." + simple)) && namesakes.size() < 3) {
        namesakes.add(name);
      }
    }
    files.remove(wanted);
    return namesakes.isEmpty() ? NearMatches.hint(wanted, spec.isFile() ? files : loadedClasses)
        : " Did you mean " + String.join(" or ", namesakes) + "?";
  }
}
