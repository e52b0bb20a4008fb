package dev.whatif.runtime.internal.launch;

import org.agrona.UnsafeApi;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Gives the hooks' {@code largeFrame} more local variables than source code could well declare. */
final class LargeFrame {
  private LargeFrame() {}

  /** HotSpot's compiled code looks further down the stack only for a frame that would take over a page when interpreted. */
  static byte[] addTo(byte[] hooks) {
    ClassReader reader = new ClassReader(hooks);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
      @Override
      public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
        return !name.equals("largeFrame") ? method : new MethodVisitor(Opcodes.ASM9, method) {
          @Override
          public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack, UnsafeApi.pageSize() / Long.BYTES + 1);
          }
        };
      }
    }, 0);
    return writer.toByteArray();
  }
}
