package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.program.ClassOutline;
import dev.whatif.runtime.internal.program.SourceMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads a class's outline from its constants and its members, without parsing any code. */
final class OutlineReader extends ClassVisitor {
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int METHOD_HANDLE = 15;

  private final Set<String> methodsWithCode = new HashSet<>();
  private final Set<String> nativeMethods = new HashSet<>();
  private final Set<String> calledInScope = new HashSet<>();
  private final Set<String> referenced = new HashSet<>();

  private OutlineReader() {
    super(Opcodes.ASM9);
  }

  static ClassOutline read(ClassReader reader, SourceMap sources, Predicate<String> scope) {
    OutlineReader found = new OutlineReader();
    reader.accept(found, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    found.readConstants(reader, scope);
    return new ClassOutline(sources, compact(found.methodsWithCode), compact(found.nativeMethods), compact(found.calledInScope),
        compact(found.referenced));
  }

  /** Every class in scope keeps these in the program's heap, and most names recur. */
  private static Set<String> compact(Set<String> names) {
    String[] shared = names.toArray(new String[0]);
    for (int i = 0; i < shared.length; i++) {
      shared[i] = shared[i].intern();
    }
    return Set.of(shared);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
    if ((access & Opcodes.ACC_ABSTRACT) == 0) {
      ((access & Opcodes.ACC_NATIVE) == 0 ? methodsWithCode : nativeMethods).add(name);
    }
    return null;
  }

  private void readConstants(ClassReader reader, Predicate<String> scope) {
    char[] buffer = new char[reader.getMaxStringLength()];
    Map<String, Boolean> owners = new HashMap<>();
    Set<String> calledOtherwise = new HashSet<>();
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      int tag = item == 0 ? 0 : reader.readByte(item - 1);
      if (tag == METHOD || tag == INTERFACE_METHOD) {
        String owner = reader.readClass(item, buffer);
        if (!owners.containsKey(owner)) {
          owners.put(owner, scope.test(owner.replace('/', '.')));
        }
        (owners.getOrDefault(owner, false) ? calledInScope : calledOtherwise).add(nameOf(reader, item, buffer));
      } else if (tag == METHOD_HANDLE) {
        referenced.add(nameOf(reader, reader.getItem(reader.readUnsignedShort(item + 1)), buffer));
      }
    }
    calledInScope.removeAll(calledOtherwise);
  }

  private static String nameOf(ClassReader reader, int member, char[] buffer) {
    return reader.readUTF8(reader.getItem(reader.readUnsignedShort(member + 2)), buffer);
  }
}
