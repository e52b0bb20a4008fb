package dev.whatif.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.AllPermission;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the runtime and its libraries from a folder of the agent's jar where the program does not find them. Class files
 * have another suffix there, so that class path scanners pass them by.
 */
final class PrivateLoader extends ClassLoader {
  private static final String FOLDER = "whatif-private/";

  static {
    registerAsParallelCapable();
  }

  /** A security manager forbids {@link #getParent}. */
  private final ClassLoader parent = getPlatformClassLoader();
  private final ZipFile jar;
  private final ProtectionDomain domain;

  PrivateLoader(File jar, ProtectionDomain domain) throws IOException {
    super("whatif", getPlatformClassLoader());
    this.jar = new ZipFile(jar);
    // A program's security policy knows nothing of an agent that its user has added.
    Permissions all = new Permissions();
    all.add(new AllPermission());
    this.domain = new ProtectionDomain(domain.getCodeSource(), all);
  }

  /** Looks in the jar first: asking the parent would cost an exception for each class. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ZipEntry entry = name.startsWith("java.") ? null : entry(name.replace('.', '/').concat(".class"));
    if (entry == null) {
      return parent.loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = jar.getInputStream(entry)) {
        byte[] bytes = new byte[(int) entry.getSize()];
        return defineClass(name, bytes, 0, in.readNBytes(bytes, 0, bytes.length), domain);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = entry(name);
    try {
      return entry == null ? parent.getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // concat, since the first + of a JVM takes some 20 ms to link.
  private @Nullable ZipEntry entry(String resource) {
    return jar.getEntry(FOLDER.concat(resource.endsWith(".class") ? resource.concat("data") : resource));
  }
}
