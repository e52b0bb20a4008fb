package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;

class NewestClassFilesTest {
  private static final int MAJOR_VERSION_AT = 6;

  @Test
  void weavesTheClassFilesOfJdk27() {
    WovenProgram program = new WovenProgram("target=@#lines");
    byte[] bytes = WovenProgram.classFile(WovenProgram.FIXTURES);
    ByteBuffer.wrap(bytes).putShort(MAJOR_VERSION_AT, (short) Opcodes.V27);
    byte[] woven = program.weave(WovenProgram.FIXTURES, bytes);
    assertThat(program.weaver.problems()).isEmpty();
    assertThat(woven.length).isGreaterThan(bytes.length);
    assertThat(ByteBuffer.wrap(woven).getShort(MAJOR_VERSION_AT)).isEqualTo((short) Opcodes.V27);
  }
}
