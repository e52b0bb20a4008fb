package dev.whatif.runtime.internal.program;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.Enumeration;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Sums the checksums of class files and scripts, so that dates, order, resources and where the files lie make no difference. */
public final class BuildDigest {
  /** Bounds the walk when the class path is, say, a home folder. */
  private static final int MAX_FILES_IN_FOLDER = 100_000;
  private static final int MAX_PACKAGE_DEPTH = 24;

  private final byte[] buffer = new byte[16 * 1024];
  private long sum;
  private int filesLeft;

  private BuildDigest() {}

  public static String of(Collection<File> code) {
    BuildDigest digest = new BuildDigest();
    for (File entry : code) {
      if (entry.isDirectory()) {
        digest.filesLeft = MAX_FILES_IN_FOLDER;
        digest.addFolder(entry, 0);
      } else if (entry.isFile()) {
        digest.addJar(entry);
      }
    }
    return HexFormat.of().toHexDigits(digest.sum, 12);
  }

  private void addFolder(File folder, int depth) {
    String[] names = depth > MAX_PACKAGE_DEPTH ? null : folder.list();
    if (names == null) {
      return;
    }
    Arrays.sort(names);
    for (int i = 0; i < names.length && filesLeft > 0; i++) {
      if (isCode(names[i])) {
        filesLeft--;
        addFile(new File(folder, names[i]));
      } else if (names[i].indexOf('.') < 0 && names[i].indexOf('-') < 0) {
        filesLeft--;
        addFolder(new File(folder, names[i]), depth + 1);
      }
    }
  }

  private static boolean isCode(String name) {
    return name.endsWith(".class") || Script.isOne(name);
  }

  private void addJar(File file) {
    try (ZipFile jar = new ZipFile(file)) {
      for (Enumeration<? extends ZipEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
        ZipEntry entry = entries.nextElement();
        if (isCode(entry.getName()) || entry.getName().endsWith(".jar")) {
          add(entry.getCrc(), entry.getSize());
        }
      }
    } catch (ZipException sourceFile) {
      addFile(file);
    } catch (IOException unreadable) {
      // The JVM loads nothing from it either.
    }
  }

  private void addFile(File file) {
    try (InputStream in = new FileInputStream(file)) {
      CRC32 crc = new CRC32();
      long size = 0;
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        crc.update(buffer, 0, read);
        size += read;
      }
      add(crc.getValue(), size);
    } catch (IOException unreadable) {
      // The JVM cannot load it either.
    }
  }

  private void add(long crc, long size) {
    long mixed = ((size << 32) | crc) * 0x9E3779B97F4A7C15L;
    sum += mixed ^ (mixed >>> 29);
  }
}
