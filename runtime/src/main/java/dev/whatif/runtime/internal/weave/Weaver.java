package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Options;
import dev.whatif.profile.PointKind;
import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;
import dev.whatif.runtime.internal.context.Gates;
import dev.whatif.runtime.internal.program.ClassOutline;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Puts wait hooks, progress points and probes into the program's classes and the JDK's. Thread-safe. */
public final class Weaver implements ClassFileTransformer {
  static final int SWEEP_EVERY = 2_000;
  private static final ClassLoader OWN_LOADER = Weaver.class.getClassLoader();
  private static final ClassLoader PLATFORM_LOADER = ClassLoader.getPlatformClassLoader();
  /** The internal names of the classes that this weaver or an earlier one has changed. */
  private static final Set<String> CHANGED = ConcurrentHashMap.newKeySet();

  private final Instrumentation instrumentation;
  private final ClassWeaver.Context context;
  /** The JDK's classes that have been looked at, by internal name. */
  private final Set<String> seenInJdk = ConcurrentHashMap.newKeySet();
  /** Other classes that were there before this transformer, such as another agent's. */
  private final Set<Class<?>> early = ConcurrentHashMap.newKeySet();
  private final AtomicLong classesSeen = new AtomicLong();
  /** Classes whose hooks were put off, by internal name. */
  private final Set<String> postponed = ConcurrentHashMap.newKeySet();
  private volatile boolean postponing;
  private Set<String> missingBefore = new HashSet<>();
  private int nextSweepAt = SWEEP_EVERY;
  private final List<Request> guesses = new CopyOnWriteArrayList<>();

  /**
   * Asks {@code pointIds} for the points of the options at once, and for annotated ones as their classes load.
   *
   * @param scope takes binary names, and must load no classes
   * @param pointIds gives the id to pass to the hooks, or a negative number to leave the point out
   */
  public Weaver(
      Instrumentation instrumentation, Options options, Predicate<String> scope, ToIntBiFunction<String, PointKind> pointIds) {
    this.instrumentation = instrumentation;
    List<Request> requests = new CopyOnWriteArrayList<>(Request.allOf(options, pointIds));
    context = new ClassWeaver.Context(options, scope, pointIds, requests, new ProbeTable(options.targets()), new Problems(),
        new ConcurrentHashMap<>());
  }

  /** Starts to transform classes as they load. */
  public void install() {
    rehearse();
    instrumentation.addTransformer(this, true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (!isJdk(type.getClassLoader()) && isChangeable(type)) {
        early.add(type);
      }
    }
    // Its check of the stack cannot wait: the agent keeps the JIT busy, and an overflow in a lock is likeliest in cold code.
    retransform(List.of(ReentrantLock.class));
  }

  /**
   * Loads what a transformation needs. Were one of the JDK's classes first needed while it was itself being transformed, the
   * ClassCircularityError would stay with that line of code for good.
   */
  private void rehearse() {
    String name = Type.getInternalName(FileInputStream.class);
    new ClassWeaver(context, null, name, Objects.requireNonNull(classFileOf(FileInputStream.class))).weave();
  }

  /** Leaves the hooks that can wait to {@link #hookLoadedClasses}, so that the program starts sooner. */
  public void postponeHooks() {
    postponing = true;
  }

  /**
   * Transforms the classes that need it but were postponed, or loaded before {@link #install}. A later call is cheap, and catches
   * up with those of the JDK that a transformation has loaded since, which the JVM shows to no transformer.
   */
  public void hookLoadedClasses() {
    postponing = false;
    List<Class<?>> batch = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = type.getName().replace('.', '/');
      if (isChangeable(type) && (postponed.contains(name) || missedItsHooks(type, name))) {
        batch.add(type);
        names.add(name);
      }
    }
    postponed.removeAll(names);
    retransform(batch);
  }

  private boolean missedItsHooks(Class<?> type, String name) {
    return (isJdk(type.getClassLoader()) ? seenInJdk.add(name) : early.remove(type))
        && isAllowed(name) && (CHANGED.contains(name) || mayChange(type, name));
  }

  /** Keeps memory flat in a program that generates classes without end. It mostly returns at once. */
  public void forgetUnloadedClasses() {
    if (classesKept() < nextSweepAt) {
      return;
    }
    Set<String> missing = new HashSet<>(CHANGED);
    context.outlines().keySet().forEach(name -> missing.add(name.replace('.', '/')));
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      missing.remove(type.getName().replace('.', '/'));
    }
    // A class that is missing only once may have been on its way in.
    missingBefore.retainAll(missing);
    CHANGED.removeAll(missingBefore);
    Set<String> unloaded = missingBefore.stream().map(name -> name.replace('/', '.')).collect(Collectors.toSet());
    context.probes().forget(unloaded);
    unloaded.forEach(context.outlines()::remove);
    missing.removeAll(missingBefore);
    missingBefore = missing;
    nextSweepAt = classesKept() + SWEEP_EVERY;
  }

  private int classesKept() {
    return Math.max(CHANGED.size(), context.outlines().size());
  }

  /** The classes whose files have been seen and that are in scope or hold a named inlined line, by binary name. A live view. */
  public Map<String, ClassOutline> outlines() {
    return Collections.unmodifiableMap(context.outlines());
  }

  /** Takes all hooks and probes out of the loaded classes. Call it when this is no longer a transformer. */
  public void restoreClasses() {
    List<Class<?>> batch = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (CHANGED.contains(type.getName().replace('.', '/')) && isChangeable(type)) {
        batch.add(type);
      }
    }
    CHANGED.clear();
    retransform(batch);
  }

  private boolean mayChange(Class<?> type, String name) {
    try {
      byte[] bytes = classFileOf(type);
      return bytes != null && new ClassWeaver(context, type.getClassLoader(), name, bytes).mayChange();
    } catch (RuntimeException e) {
      leftAsItWas(type.getName(), e);
      return false;
    }
  }

  /** Null if the class has no file. */
  public static byte @Nullable [] classFileOf(Class<?> type) {
    try (InputStream in = type.getModule().getResourceAsStream(type.getName().replace('.', '/').concat(".class"))) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      return null;
    }
  }

  /**
   * Makes these the targets that carry probes, besides the permanent ones. If targets were named, adds only the callbacks.
   *
   * @param targetsToCallbacks for each target, the methods in scope that it reaches through code out of scope
   */
  public synchronized void probe(Map<Target, Set<Target>> targetsToCallbacks) {
    Set<String> changed = context.probes().replan(targetsToCallbacks, !context.options().targets().isEmpty());
    List<Class<?>> batch = new ArrayList<>();
    if (!changed.isEmpty()) {
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (changed.contains(type.getName()) && isChangeable(type)) {
          batch.add(type);
        }
      }
    }
    retransform(batch);
  }

  /** Counts the returns of these methods at consecutive point ids, in place of those of the last call. */
  public synchronized void guess(List<Spec> methods, int firstPoint) {
    List<Spec> changed = new ArrayList<>(methods);
    guesses.forEach(request -> changed.add(request.spec));
    context.requests().removeAll(guesses);
    guesses.clear();
    for (Spec method : methods) {
      guesses.add(new Request(method, Request.Role.VISIT, firstPoint + guesses.size()));
    }
    context.requests().addAll(guesses);
    List<Class<?>> batch = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (changed.stream().anyMatch(method -> method.mayMatchClass(type.getName())) && isChangeable(type)) {
        batch.add(type);
      }
    }
    retransform(batch);
  }

  /** The JVM takes all of a batch or none of it, so a refused batch is halved until the culprit is alone. */
  private void retransform(List<Class<?>> batch) {
    if (batch.isEmpty()) {
      return;
    }
    List<List<Probe>> before = new ArrayList<>();
    for (Class<?> type : batch) {
      before.add(context.probes().wovenInto(type.getName()));
    }
    try {
      instrumentation.retransformClasses(batch.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      for (int i = 0; i < batch.size(); i++) {
        context.probes().setWoven(batch.get(i).getName(), before.get(i));
      }
      if (batch.size() == 1) {
        leftAsItWas(batch.get(0).getName(), e);
      } else {
        retransform(batch.subList(0, batch.size() / 2));
        retransform(batch.subList(batch.size() / 2, batch.size()));
      }
    }
  }

  /** The id that the target's probe has or will have, also before its class has loaded. */
  public int idOf(Target target) {
    return context.probes().idOf(target);
  }

  /** Whether {@code --target} names this target, judged by names alone, so also before its class has loaded. */
  public boolean isNamed(Target target) {
    return context.requests().stream().anyMatch(request -> request.names(target));
  }

  /** The contexts in which the probes of regions, inclusive methods and limited targets count. */
  public Gates gates() {
    return context.probes().gates;
  }

  /** The probes that are in the code now, in the order of their ids. */
  public List<Probe> probes() {
    return context.probes().all();
  }

  /** Sentences for the report: SPECs that have matched nothing so far, and classes that could not be changed. */
  public List<String> problems() {
    List<String> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (isChangeable(type)) {
        loaded.add(type.getName());
      }
    }
    Set<String> sentences = new LinkedHashSet<>();
    for (Request request : context.requests()) {
      String problem = guesses.contains(request) ? null : request.problem(loaded);
      if (problem != null) {
        sentences.add(problem);
      }
    }
    sentences.addAll(context.problems().sentences());
    return List.copyOf(sentences);
  }

  /** The JVM does not call this again for classes that it loads on the way, so it never runs within itself. */
  @Override
  @SuppressWarnings("ReturnsNullCollection") // Null leaves the class as it is.
  public byte @Nullable [] transform(@Nullable ClassLoader loader, @Nullable String name, @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain, byte[] bytes) {
    if (name == null || loader == OWN_LOADER) {
      return null;
    }
    classesSeen.incrementAndGet();
    if (redefined == null) {
      context.outlines().remove(name.replace('/', '.')); // It would be that of another loader's class.
    }
    return weave(loader, name, bytes);
  }

  /** How many of the program's classes and the JDK's have been loaded or transformed since {@link #install}. */
  public long classesSeen() {
    return classesSeen.get();
  }

  private byte @Nullable [] weave(@Nullable ClassLoader loader, String name, byte[] bytes) {
    try {
      if (isJdk(loader)) {
        seenInJdk.add(name);
      }
      if (!isAllowed(name)) {
        return null;
      }
      ClassWeaver weaver = new ClassWeaver(context, loader, name, bytes);
      if (postponing && weaver.canWait()) {
        postponed.add(name);
        return null;
      }
      byte[] woven = weaver.weave();
      if (woven != null) {
        CHANGED.add(name);
      }
      return woven;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      context.probes().setWoven(name.replace('/', '.'), List.of());
      leftAsItWas(name.replace('/', '.'), e);
      return null;
    }
  }

  private boolean isAllowed(String name) {
    boolean offLimits = JdkRules.isOffLimits(name);
    if (offLimits) {
      obstruct(name.replace('/', '.'), "whatif itself depends on that class, so it cannot be changed. Name code that calls it.");
    }
    return !offLimits;
  }

  private void leftAsItWas(String className, Throwable cause) {
    String why = Objects.toString(cause.getMessage(), cause.getClass().getSimpleName()).lines().findFirst().orElse("");
    context.problems().add("The class " + className + " was left as it was, because it could not be transformed (" + why + ").");
    obstruct(className, "its class could not be transformed.");
  }

  private void obstruct(String className, String reason) {
    for (Request request : context.requests()) {
      if (request.spec.matchesClass(className, null)) {
        request.obstruct(reason);
      }
    }
  }

  private boolean isChangeable(Class<?> type) {
    return type.getClassLoader() != OWN_LOADER && instrumentation.isModifiableClass(type);
  }

  private static boolean isJdk(@Nullable ClassLoader loader) {
    return loader == null || loader == PLATFORM_LOADER;
  }
}
