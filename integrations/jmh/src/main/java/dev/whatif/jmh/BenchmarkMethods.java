package dev.whatif.jmh;

import dev.whatif.profile.BadInputException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The code behind a benchmark's name: one method, or those of a group. */
record BenchmarkMethods(Class<?> type, List<Method> methods) {
  /** Takes a name as JMH prints it. Initialises no class. */
  static BenchmarkMethods of(String benchmark) {
    int dot = benchmark.lastIndexOf('.');
    Class<?> type = load(benchmark.substring(0, dot));
    String name = benchmark.substring(dot + 1);
    // An override need not repeat the annotation.
    return new BenchmarkMethods(type, Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
        .filter(method -> method.isAnnotationPresent(Benchmark.class) && !method.isBridge())
        .filter(method -> name.equals(
            method.isAnnotationPresent(Group.class) ? method.getAnnotation(Group.class).value() : method.getName()))
        .map(method -> implementation(type, method)).distinct().toList());
  }

  /** JMH writes a nested class with a dot. */
  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    } catch (ClassNotFoundException e) {
      int dot = name.lastIndexOf('.');
      if (dot < 0) {
        throw new BadInputException("Its class is not on the class path.");
      }
      return load(name.substring(0, dot) + '$' + name.substring(dot + 1));
    }
  }

  private static Method implementation(Class<?> type, Method method) {
    try {
      return type.getMethod(method.getName(), method.getParameterTypes());
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A SPEC for each method, and for none of its overloads. */
  List<String> specs() {
    List<String> specs = new ArrayList<>();
    for (Method method : methods) {
      Class<?> owner = method.getDeclaringClass();
      long overloads = Arrays.stream(owner.getDeclaredMethods()).filter(each -> each.getName().equals(method.getName())).count();
      specs.add(owner.getName() + "#" + method.getName() + (overloads == 1 ? ""
          : Arrays.stream(method.getParameterTypes()).map(Class::getTypeName).collect(Collectors.joining(",", "(", ")"))));
    }
    return specs;
  }

  /** Whether any state that the methods use has a fixture around each invocation, whose time JMH leaves out. */
  boolean haveInvocationFixtures() {
    List<Class<?>> states = new ArrayList<>(List.of(type));
    methods.forEach(method -> states.addAll(List.of(method.getParameterTypes())));
    Set<Class<?>> seen = new HashSet<>();
    while (!states.isEmpty()) {
      Class<?> state = states.remove(0);
      for (Method method : seen.add(state) ? state.getMethods() : new Method[0]) {
        Setup setup = method.getAnnotation(Setup.class);
        TearDown tearDown = method.getAnnotation(TearDown.class);
        if ((setup != null && setup.value() == Level.Invocation) || (tearDown != null && tearDown.value() == Level.Invocation)) {
          return true;
        }
        if (setup != null || tearDown != null) {
          states.addAll(List.of(method.getParameterTypes()));
        }
      }
    }
    return false;
  }
}
