package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.program.SourceMap;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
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
  @Nullable String smap;
  boolean hasPointAnnotations;
  /** Whether a loop may need hooks. Its frame might never end, and so never get those that are added later. */
  boolean mayLoopOverHooks;
  private final byte[] bytes;
  private final char[] buffer;
  private final boolean inScope;
  private final BitSet hookedMembers = new BitSet();
  private final BitSet mayBeVolatile = new BitSet();

  ClassScan(byte[] bytes, boolean inScope) {
    this.bytes = bytes;
    this.inScope = inScope;
    reader = new ClassReader(bytes);
    buffer = new char[reader.getMaxStringLength()];
    String className = reader.getClassName();
    int offset = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    Set<String> plainFields = new HashSet<>();
    int fields = reader.readUnsignedShort(offset);
    offset += 2;
    for (int i = 0; i < fields; i++) {
      if (inScope && (reader.readUnsignedShort(offset) & Opcodes.ACC_VOLATILE) == 0) {
        plainFields.add(reader.readUTF8(offset + 2, buffer));
      }
      offset = skipAttributes(offset + 6);
    }
    scanConstants(className, plainFields);
    codeLengths = new int[reader.readUnsignedShort(offset)];
    offset += 2;
    for (int i = 0; i < codeLengths.length; i++) {
      int code = findAttribute(offset + 6, "Code");
      if (code > 0) {
        codeLengths[i] = reader.readInt(code + 4);
        boolean locks = (reader.readUnsignedShort(offset) & Opcodes.ACC_SYNCHRONIZED) != 0;
        boolean handsOver = WaitHooks.mayHandOver(className, reader.readUTF8(offset + 2, buffer));
        mayNeedHooks.set(i, scanCode(code + 8, code + 8 + codeLengths[i]) || locks || handsOver);
      }
      offset = skipAttributes(offset + 6);
    }
    int source = findAttribute(offset, "SourceFile");
    sourceFile = source > 0 ? SourceMap.withoutFolders(reader.readUTF8(source, buffer)) : null;
    int debug = findAttribute(offset, "SourceDebugExtension");
    smap = debug > 0 ? new String(bytes, debug, reader.readInt(debug - 4), StandardCharsets.UTF_8) : null;
  }

  private void scanConstants(String className, Set<String> plainFields) {
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      int tag = item == 0 ? 0 : bytes[item - 1];
      if (tag == UTF8) {
        hasPointAnnotations |= isText(item, PointHooks.THROUGHPUT_POINT) || isText(item, PointHooks.LATENCY_POINT)
            || isText(item, PointHooks.IN_REGION);
      } else if (tag == METHOD || tag == INTERFACE_METHOD) {
        String name = memberName(item);
        if (WaitHooks.mayWait(name) || (name.contains("Lock") && JdkRules.needsStackAtCall(reader.readClass(item, buffer), name))
            || (inScope && WaitHooks.isAtomicWrite(reader.readClass(item, buffer), name))) {
          hookedMembers.set(i);
        }
      } else if (tag == FIELD && inScope) {
        mayBeVolatile.set(i, !reader.readClass(item, buffer).equals(className) || !plainFields.contains(memberName(item)));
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

  private boolean scanCode(int start, int end) {
    // Compilers give every synchronized block an exception handler.
    boolean mayLock = reader.readUnsignedShort(end) > 0;
    if (!mayLock && !inScope && hookedMembers.isEmpty()) {
      return false;
    }
    int lastHook = -1;
    for (int i = start; i < end; i++) {
      int opcode = bytes[i] & 0xFF;
      boolean calls = opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
      boolean writes = opcode == Opcodes.PUTSTATIC || opcode == Opcodes.PUTFIELD;
      boolean jumps = (opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO) || (opcode >= Opcodes.IFNULL && opcode <= GOTO_W);
      if ((mayLock && opcode == Opcodes.MONITORENTER)
          || ((calls || writes) && (calls ? hookedMembers : mayBeVolatile).get(reader.readUnsignedShort(i + 1)))) {
        lastHook = i;
      } else if (jumps && bytes[i + 1] < 0) {
        int head = i + reader.readShort(i + 1);
        if (inScope || (head >= start && head <= lastHook)) {
          mayLoopOverHooks = true;
          return true;
        }
      }
    }
    return lastHook >= 0;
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
