package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Mode;
import dev.whatif.profile.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves as much as can be woven into a class: a probe on every line or method, callbacks, and some points of each kind. */
final class Saturation {
  private Saturation() {}

  static byte[] weave(byte[] original, Mode mode) {
    ClassNode type = new ClassNode();
    new ClassReader(original).accept(type, ClassReader.SKIP_FRAMES);
    String name = type.name.replace('/', '.');
    Map<Target, Set<Target>> targets = new LinkedHashMap<>();
    List<String> specs = new ArrayList<>();
    for (MethodNode method : type.methods) {
      Target whole = new Target(name, method.name, 0);
      targets.put(mode == Mode.METHOD ? whole : new Target(name, "elsewhere", 1), Set.of(whole));
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof LineNumberNode number && number.line > 0) {
          specs.add(name + ":" + number.line);
          if (mode == Mode.LINE) {
            targets.put(new Target(name, method.name, number.line), Set.of());
          }
        }
      }
    }
    List<String> options = new ArrayList<>(List.of("mode=" + mode.name().toLowerCase(Locale.ROOT)));
    if (!specs.isEmpty() && !name.contains("-")) {
      Collections.shuffle(specs, new Random(name.hashCode() + mode.ordinal()));
      specs.stream().limit(8).forEach(spec -> options.add("progress=" + spec));
      options.add("latency=" + specs.get(0) + ".." + specs.get(specs.size() - 1));
      options.add("latency=" + name + "#<init>");
      List<String> methods = type.methods.stream().map(method -> name + "#" + method.name)
          .filter(spec -> spec.matches(".*#\\w+")).distinct().limit(2).toList();
      for (String method : methods) {
        options.addAll(List.of("progress=" + method, "latency=" + method, "latency=" + methods.get(0) + ".." + method));
      }
    }
    WovenProgram program = new WovenProgram(String.join(",", options), name::equals);
    program.weaver.probe(targets);
    byte[] woven = program.weave(name, original);
    assertThat(program.weaver.problems()).noneMatch(problem -> problem.startsWith("The class"));
    return woven;
  }

  /** Weaves every class under a root, by binary name. */
  static Map<String, byte[]> weaveAll(Path root, Mode mode) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        String path = root.relativize(file).toString();
        if (path.endsWith(".class") && !path.startsWith("META-INF") && !path.endsWith("-info.class")) {
          classes.put(path.substring(0, path.lastIndexOf('.')).replace('/', '.'), weave(Files.readAllBytes(file), mode));
        }
      }
    }
    return classes;
  }
}
