package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Mode;
import dev.whatif.profile.Source;
import dev.whatif.runtime.internal.survey.Frame;
import dev.whatif.runtime.internal.survey.Tally;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A class as Kotlin writes it: lines 6 and 7 each inline lines 4 and 5 of Util.kt, and line 8 inlines a library's loop. */
class InlinedCodeTest {
  private static final String SHOP = "shop.ShopKt";
  private static final Predicate<String> SCOPE = name -> name.startsWith("shop.");
  private static final String SMAP = """
      SMAP
      Shop.kt
      Kotlin
      *S Kotlin
      *F
      + 1 Shop.kt
      shop/ShopKt
      + 2 Util.kt
      shop/UtilKt
      + 3 _Collections.kt
      kotlin/collections/CollectionsKt
      *L
      1#1,13:1
      4#2,2:14
      4#2,2:16
      1863#3:18
      *S KotlinDebug
      *F
      + 1 Shop.kt
      shop/ShopKt
      *L
      6#1:14,2
      7#1:16,2
      8#1:18
      *E
      """;

  private static byte[] classWith(String smap) {
    return classWith("Shop.kt", smap);
  }

  private static byte[] classWith(String sourceFile, String smap) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "shop/ShopKt", null, "java/lang/Object", null);
    writer.visitSource(sourceFile, smap);
    MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "step", "()V", null, null);
    for (int line : List.of(6, 14, 15, 7, 16, 17, 8, 18, 9)) {
      Label start = new Label();
      method.visitLabel(start);
      method.visitLineNumber(line, start);
      method.visitLdcInsn(Integer.toString(line));
      method.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Trace.class), "step", "(Ljava/lang/String;)I", false);
      method.visitInsn(Opcodes.POP);
    }
    method.visitInsn(Opcodes.RETURN);
    method.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  private static WovenProgram load(String options, String smap) {
    WovenProgram program = new WovenProgram(options, SCOPE);
    program.define(SHOP, classWith(smap));
    return program;
  }

  private static List<String> inTarget(WovenProgram program) {
    return program.runArmed(SHOP, "step").stream().filter(event -> event.startsWith("[")).toList();
  }

  private static List<Source> surveyed(WovenProgram program, int... lines) {
    Tally tally = new Tally(SCOPE, program.weaver.outlines(), Mode.LINE);
    for (int i = 0; i < lines.length; i++) {
      tally.addCpu(List.of(new Frame(SHOP, "step", lines[i])), lines.length - i);
    }
    return tally.drain("r", 1).shares().stream().map(share -> share.target().source()).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Util.kt:5", "shop.UtilKt:5"})
  void aTargetNamesEachCopyOfAnInlinedLine(String spec) {
    WovenProgram program = load("target=" + spec, SMAP);
    assertThat(program.weaver.probes()).extracting(probe -> probe.target().source()).containsExactly(
        new Source("shop.UtilKt", "Util.kt", 5, "Shop.kt:6"), new Source("shop.UtilKt", "Util.kt", 5, "Shop.kt:7"));
    assertThat(program.weaver.probes()).allMatch(probe -> program.weaver.isNamed(probe.target()));
    assertThat(inTarget(program)).containsExactly("[15]");
    assertThat(program.weaver.problems()).isEmpty();
  }

  @Test
  void theMapOutlastsARetransformationButNotANewClassOfTheSameName() {
    WovenProgram program = load("target=Util.kt:5", SMAP);
    program.weaver.transform(program, "shop/ShopKt", Object.class, null, classWith(null));
    assertThat(program.weaver.probes()).extracting(probe -> probe.target().toString()).containsExactly("Util.kt:5", "Util.kt:5");
    program.weave(SHOP, classWith(null));
    assertThat(program.weaver.probes()).isEmpty();
  }

  @Test
  void aPointCountsEachCopy() {
    assertThat(load("progress=Util.kt:5", SMAP).run(SHOP, "step", 0))
        .containsExactly("6", "14", "15", "visit:1", "7", "16", "17", "visit:1", "8", "18", "9");
  }

  @Test
  void inlinedCodeOutOfScopeIsPartOfTheCallingLineInProbesAndSurveys() {
    WovenProgram program = load("target=Shop.kt:8", SMAP);
    assertThat(inTarget(program)).containsExactly("[8]", "[18]");
    assertThat(surveyed(program, 18, 15))
        .containsExactly(new Source(SHOP, "Shop.kt", 8), new Source("shop.UtilKt", "Util.kt", 5, "Shop.kt:6"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "no map", "SMAP\nShop.kt\nKotlin\n*S Kotlin\n*F\n+ 1", "SMAP\na\nK\n*S K\n*L\n1#9,99999:1,0\n:"})
  void aDamagedMapLeavesTheLinesAsTheyAre(String smap) {
    WovenProgram program = load("target=Shop.kt:15", smap);
    assertThat(inTarget(program)).containsExactly("[15]");
    assertThat(surveyed(program, 15)).containsExactly(new Source(SHOP, "Shop.kt", 15));
  }

  @Test
  void aMapMayGiveTheFilesFolder() {
    WovenProgram program = load("", "SMAP\nShop.java\nX\n*S X\n*F\n+ 1 Shop.kt\nshop/Shop.kt\n*L\n1#1,20:1\n*E");
    assertThat(surveyed(program, 6)).containsExactly(new Source(SHOP, "shop/Shop.kt", 6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/home/me/Shop.kt", "C:\\Users\\me\\Shop.kt"})
  void aPathInPlaceOfTheFilesNameIsNotKept(String path) {
    WovenProgram program = new WovenProgram("target=Shop.kt:6", SCOPE);
    program.define(SHOP, classWith(path, null));
    assertThat(program.weaver.probes()).extracting(Probe::sourceFile).containsExactly("Shop.kt");
    assertThat(surveyed(program, 6)).containsExactly(new Source(SHOP, "Shop.kt", 6));
  }
}
