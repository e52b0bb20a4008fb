package dev.whatif.runtime.internal.weave;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * A quick look at a class file's bytes, which finds the methods that may need hooks without parsing their code. An operand can
 * pass for an instruction, which costs only the parsing of one more method.
 */
final class ClassScan {
  private static final int UTF8 = 1;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int GOTO_W = 200;

  final ClassReader reader;
  /** Methods, by their place in the file. */
  final BitSet mayNeedHooks = new BitSet();
  final int[] codeLengths;
  @Nullable String sourceFile;
  boolean hasPointAnnotations;
  /** Whether one of the methods that may need hooks may also loop, and so never return to pick up later ones. */
  boolean mayLoopWithHooks;
  private final byte[] bytes;
  private final char[] buffer;
  private final boolean inScope;
  private final BitSet hookedMembers = new BitSet();

  ClassScan(byte[] bytes, boolean inScope) {
    this.bytes = bytes;
    this.inScope = inScope;
    reader = OpenedClassReader.of(bytes);
    buffer = new char[reader.getMaxStringLength()];
    int offset = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    Set<String> volatileFields = new HashSet<>();
    int fields = reader.readUnsignedShort(offset);
    offset += 2;
    for (int i = 0; i < fields; i++) {
      if (inScope && (reader.readUnsignedShort(offset) & Opcodes.ACC_VOLATILE) != 0) {
        volatileFields.add(reader.readUTF8(offset + 2, buffer));
      }
      offset = skipAttributes(offset + 6);
    }
    scanConstants(volatileFields);
    codeLengths = new int[reader.readUnsignedShort(offset)];
    offset += 2;
    for (int i = 0; i < codeLengths.length; i++) {
      int code = findAttribute(offset + 6, "Code");
      if (code > 0) {
        codeLengths[i] = reader.readInt(code + 4);
        boolean locks = (reader.readUnsignedShort(offset) & Opcodes.ACC_SYNCHRONIZED) != 0;
        int start = code + 8;
        int end = start + codeLengths[i];
        if (locks || mayHaveHookedInstruction(start, end)) {
          mayNeedHooks.set(i);
          mayLoopWithHooks = mayLoopWithHooks || mayLoop(start, end);
        } else if (inScope && mayLoop(start, end)) {
          mayNeedHooks.set(i);
        }
      }
      offset = skipAttributes(offset + 6);
    }
    int source = findAttribute(offset, "SourceFile");
    sourceFile = source > 0 ? reader.readUTF8(source, buffer) : null;
  }

  private void scanConstants(Set<String> volatileFields) {
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      int tag = item == 0 ? 0 : bytes[item - 1];
      if (tag == UTF8) {
        hasPointAnnotations |= isText(item, PointHooks.THROUGHPUT_POINT) || isText(item, PointHooks.LATENCY_POINT);
      } else if (tag == METHOD || tag == INTERFACE_METHOD) {
        String name = memberName(item);
        if (WaitHooks.mayWait(name) || (inScope && WaitHooks.isAtomicWrite(reader.readClass(item, buffer), name))) {
          hookedMembers.set(i);
        }
      } else if (tag == FIELD && !volatileFields.isEmpty() && volatileFields.contains(memberName(item))) {
        hookedMembers.set(i);
      }
    }
  }

  private String memberName(int item) {
    return reader.readUTF8(reader.getItem(reader.readUnsignedShort(item + 2)), buffer);
  }

  private boolean isText(int item, String ascii) {
    boolean same = reader.readUnsignedShort(item) == ascii.length();
    for (int i = 0; same && i < ascii.length(); i++) {
      same = bytes[item + 2 + i] == ascii.charAt(i);
    }
    return same;
  }

  private boolean mayHaveHookedInstruction(int start, int end) {
    // Compilers give every synchronized block an exception handler.
    boolean mayLock = reader.readUnsignedShort(end) > 0;
    if (!mayLock && hookedMembers.isEmpty()) {
      return false;
    }
    for (int i = start; i < end; i++) {
      int opcode = bytes[i] & 0xFF;
      boolean usesMember = opcode >= Opcodes.PUTSTATIC && opcode <= Opcodes.INVOKEINTERFACE && opcode != Opcodes.GETFIELD;
      if ((mayLock && opcode == Opcodes.MONITORENTER) || (usesMember && hookedMembers.get(reader.readUnsignedShort(i + 1)))) {
        return true;
      }
    }
    return false;
  }

  private boolean mayLoop(int start, int end) {
    for (int i = start; i < end; i++) {
      int opcode = bytes[i] & 0xFF;
      boolean jumps = (opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO) || (opcode >= Opcodes.IFNULL && opcode <= GOTO_W);
      if (jumps && reader.readShort(i + 1) < 0 && i + reader.readShort(i + 1) >= start) {
        return true;
      }
    }
    return false;
  }

  /** The offset of the attribute's contents, or 0. */
  private int findAttribute(int table, String name) {
    int offset = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      if (name.equals(reader.readUTF8(offset, buffer))) {
        return offset + 6;
      }
      offset += 6 + reader.readInt(offset + 2);
    }
    return 0;
  }

  private int skipAttributes(int table) {
    int offset = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      offset += 6 + reader.readInt(offset + 2);
    }
    return offset;
  }
}
