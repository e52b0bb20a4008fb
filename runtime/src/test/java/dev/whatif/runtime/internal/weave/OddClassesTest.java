package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Target;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Class files that today's javac would not write. */
class OddClassesTest {
  private static final String TRACE = Type.getInternalName(Trace.class);

  private static byte[] classWith(int version, Consumer<MethodVisitor> body) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(version, Opcodes.ACC_PUBLIC, "Odd", null, "java/lang/Object", null);
    Map<String, Consumer<MethodVisitor>> methods = Map.of("odd", body, "small", method -> {
      step(method, "small");
      method.visitInsn(Opcodes.RETURN);
    });
    methods.forEach((name, code) -> {
      MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, name, "()V", null, null);
      code.accept(method);
      method.visitMaxs(0, 0);
    });
    return writer.toByteArray();
  }

  private static void step(MethodVisitor method, String name) {
    method.visitLdcInsn(name);
    method.visitMethodInsn(Opcodes.INVOKESTATIC, TRACE, "step", "(Ljava/lang/String;)I", false);
    method.visitInsn(Opcodes.POP);
  }

  private static byte[] classOfLength(int bytes) {
    return classWith(Opcodes.V17, method -> {
      step(method, "long");
      for (int i = 7; i < bytes; i++) {
        method.visitInsn(Opcodes.NOP);
      }
      method.visitInsn(Opcodes.RETURN);
    });
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_4, Opcodes.V1_6})
  void probesSubroutines(int version) {
    WovenProgram program = new WovenProgram("target=Odd#odd,latency=Odd#odd");
    program.define("Odd", classWith(version, method -> {
      Label subroutine = new Label();
      step(method, "a");
      method.visitJumpInsn(Opcodes.JSR, subroutine);
      step(method, "c");
      method.visitInsn(Opcodes.RETURN);
      method.visitLabel(subroutine);
      method.visitVarInsn(Opcodes.ASTORE, 0);
      step(method, "b");
      method.visitVarInsn(Opcodes.RET, 0);
    }));
    assertThat(program.runArmed("Odd", "odd"))
        .containsExactly("beginCall", "enter", "[a]", "exit", "enter", "[b]", "exit", "enter", "[c]", "exit", "endCall:1");
  }

  @Test
  void leavesOnlyTheMethodThatWouldOutgrowTheFormat() {
    WovenProgram program = new WovenProgram("progress=Odd#odd,progress=Odd#small");
    program.define("Odd", classOfLength(65_535));
    assertThat(program.run("Odd", "odd", 0)).containsExactly("long");
    assertThat(program.run("Odd", "small", 0)).containsExactly("small", "visit:2");
    assertThat(program.weaver.problems()).singleElement().asString().contains("Odd#odd was left as it was");
  }

  @Test
  void aProbeNeverCostsAMethodItsCompilationOrItsPoint() {
    WovenProgram program = new WovenProgram("progress=Odd#odd");
    program.weaver.probe(Map.of(new Target("Odd", "odd", 0), Set.of()));
    program.define("Odd", classOfLength(7_995));
    assertThat(program.run("Odd", "odd", program.weaver.idOf(new Target("Odd", "odd", 0)))).containsExactly("long", "visit:1");
    assertThat(program.weaver.probes()).isEmpty();
    assertThat(program.weaver.problems()).singleElement().asString().contains("Odd#odd got no probes", "JIT");
  }

  @Test
  void saysThatALineSpecNeedsLineNumbers() {
    WovenProgram program = new WovenProgram("progress=Odd:3", "Odd"::equals);
    program.define("Odd", classOfLength(7));
    assertThat(program.weaver.problems()).singleElement().asString().contains("Odd:3", "no line numbers");
  }

  @Test
  void leavesClassesFromTheFutureAndCapsItsComplaints() {
    WovenProgram program = new WovenProgram("progress=Odd0#odd");
    byte[] future = classWith(200, method -> method.visitInsn(Opcodes.RETURN));
    for (int i = 0; i < 100; i++) {
      assertThat(program.weave("Odd" + i, future)).isSameAs(future);
    }
    assertThat(program.weaver.problems()).hasSize(12).element(1).asString().contains("Odd0 was left as it was");
    assertThat(program.weaver.problems().get(0)).contains("Odd0#odd", "could not be transformed");
  }
}
