package dev.whatif.runtime.internal.weave;

import dev.whatif.profile.Spec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import net.bytebuddy.dynamic.ClassFileLocator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds out where a member is declared, from class files and without loading classes. Lasts for one transformation. */
final class Hierarchy {
  private static final int NOT_IN_SCOPE = -1;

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

  /** Whether the field is volatile, in the class that is named or the superclass that declares it. */
  boolean isVolatile(FieldInsnNode access) {
    for (ClassNode type = find(access.owner); type != null; type = type.superName == null ? null : find(type.superName)) {
      for (FieldNode field : type.fields) {
        if (field.name.equals(access.name) && field.desc.equals(access.desc)) {
          return (field.access & Opcodes.ACC_VOLATILE) != 0;
        }
      }
    }
    return false;
  }

  boolean isQueue(ClassNode type) {
    for (String name : parents(type)) {
      ClassNode parent = find(name);
      if (name.equals("java/util/Queue") || (parent != null && isQueue(parent))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the call's class is in scope, unless it plainly inherits the method from a class that is not, or that is native. */
  boolean isInScope(MethodInsnNode call) {
    int access = accessInScope(call.owner, call);
    return access != NOT_IN_SCOPE && (access & Opcodes.ACC_NATIVE) == 0;
  }

  /** Whether a type in scope declares the method, and leaves its code to the receiver's class. */
  boolean isAbstractInScope(MethodInsnNode call) {
    int access = accessInScope(call.owner, call);
    return access != NOT_IN_SCOPE && (access & Opcodes.ACC_ABSTRACT) != 0;
  }

  /** The flags of the method that a class in scope declares for the call; none if the class has no file. */
  private int accessInScope(String name, MethodInsnNode call) {
    if (name.startsWith("[") || !scope.test(name.replace('/', '.'))) {
      return NOT_IN_SCOPE;
    }
    ClassNode type = find(name);
    if (type == null) {
      return 0;
    }
    MethodNode method = declaration(type, call);
    int access = method == null ? NOT_IN_SCOPE : method.access;
    for (String parent : parents(type)) {
      access = access == NOT_IN_SCOPE ? accessInScope(parent, call) : access;
    }
    return access;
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
    return declaration(type, call) != null;
  }

  private static @Nullable MethodNode declaration(ClassNode type, MethodInsnNode call) {
    for (MethodNode method : type.methods) {
      if (method.name.equals(call.name) && method.desc.equals(call.desc)) {
        return method;
      }
    }
    return null;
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
      new ClassReader(locator.locate(name.replace('/', '.')).resolve()).accept(type, ClassReader.SKIP_CODE);
      return type;
    } catch (IOException | RuntimeException e) {
      return null; // A generated class has no file.
    }
  }
}
