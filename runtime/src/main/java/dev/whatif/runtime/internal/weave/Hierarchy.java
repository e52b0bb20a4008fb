package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Spec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds out where a called method is declared, from class files and without loading classes. Lasts for one transformation. */
final class Hierarchy {
  private final @Nullable ClassLoader loader;
  private final Predicate<String> scope;
  private final Map<String, @Nullable ClassNode> classes = new HashMap<>();

  Hierarchy(@Nullable ClassLoader loader, Predicate<String> scope, ClassNode own) {
    this.loader = loader;
    this.scope = scope;
    classes.put(own.name, own);
  }

  /** Whether a call of a static method that Thread has reaches that method. */
  boolean inheritsFromThread(MethodInsnNode call) {
    String name = call.owner;
    while (!name.equals(JdkRules.THREAD)) {
      ClassNode type = find(name);
      if (type == null || type.superName == null || declares(type, call)) {
        return false;
      }
      name = type.superName;
    }
    return true;
  }

  /** Whether the call's class is in scope, unless it plainly inherits the method from a class that is not. */
  boolean isInScope(MethodInsnNode call) {
    return !call.owner.startsWith("[") && declaresInScope(call.owner, call);
  }

  private boolean declaresInScope(String name, MethodInsnNode call) {
    if (!scope.test(name.replace('/', '.'))) {
      return false;
    }
    ClassNode type = find(name);
    if (type == null || declares(type, call)) {
      return true;
    }
    for (String parent : parents(type)) {
      if (declaresInScope(parent, call)) {
        return true;
      }
    }
    return false;
  }

  /** The binary name of a supertype that has a method which the SPEC would name. */
  @Nullable String ancestorWith(ClassNode type, Spec spec) {
    for (String name : parents(type)) {
      ClassNode parent = find(name);
      if (parent == null) {
        continue;
      }
      for (MethodNode method : parent.methods) {
        if (!method.name.startsWith("<") && spec.matchesMethod(name.replace('/', '.'), method.name, method.desc)) {
          return name.replace('/', '.');
        }
      }
      String ancestor = ancestorWith(parent, spec);
      if (ancestor != null) {
        return ancestor;
      }
    }
    return null;
  }

  /** Whether the name of the type, or of one of its supertypes, has one of these endings. */
  boolean isSubtypeOfAny(String name, List<String> endings) {
    for (String ending : endings) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    ClassNode type = name.startsWith("java/lang/") ? null : find(name);
    for (String parent : type == null ? List.<String>of() : parents(type)) {
      if (isSubtypeOfAny(parent, endings)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> parents(ClassNode type) {
    List<String> parents = new ArrayList<>(type.interfaces);
    if (type.superName != null) {
      parents.add(0, type.superName);
    }
    return parents;
  }

  private static boolean declares(ClassNode type, MethodInsnNode call) {
    for (MethodNode method : type.methods) {
      if (method.name.equals(call.name) && method.desc.equals(call.desc)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable ClassNode find(String name) {
    // Reading a file while one of the JDK's own classes loads could need that very class.
    if (loader != null && !classes.containsKey(name)) {
      classes.put(name, read(loader, name));
    }
    return classes.get(name);
  }

  private static @Nullable ClassNode read(ClassLoader loader, String name) {
    try (ClassFileLocator locator = ClassFileLocator.ForClassLoader.of(loader)) {
      ClassNode type = new ClassNode();
      OpenedClassReader.of(locator.locate(name.replace('/', '.')).resolve()).accept(type, ClassReader.SKIP_CODE);
      return type;
    } catch (IOException | RuntimeException e) {
      return null; // A generated class has no file.
    }
  }
}
