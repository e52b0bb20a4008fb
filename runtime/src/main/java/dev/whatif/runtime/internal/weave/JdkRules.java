package dev.whatif.runtime.internal.weave;

import dev.whatif.runtime.internal.boot.WhatifHooks;
import dev.whatif.runtime.internal.boot.WhatifListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The JDK's methods that wait, wake or hand over, by name, for JDK 17 to 25. A name that a JDK lacks does no harm. */
final class JdkRules {
  static final String THREAD = "java/lang/Thread";
  static final String VIRTUAL_THREAD = "java/lang/VirtualThread";
  static final String SELECTOR = "sun/nio/ch/SelectorImpl";
  static final String CONCURRENT = "java/util/concurrent/";
  static final String LOCK_SUPPORT = "java/util/concurrent/locks/LockSupport";

  /** What the hooks themselves need, what loads classes, and what runs while a thread is in no state to pause. */
  private static final String[] OFF_LIMITS = {
    "java/lang/Class", "java/lang/InheritableThreadLocal", "java/lang/Module", "java/lang/Shutdown", "java/lang/Throwable",
    "java/lang/Thread", "java/lang/VirtualThread", "java/lang/instrument/", "java/lang/invoke/", "java/lang/management/",
    "java/lang/module/", "java/lang/ref/", "java/lang/reflect/", "java/net/URLClassLoader", "java/security/SecureClassLoader",
    "jdk/internal/", "jdk/jfr/", "jdk/management/", "com/sun/management/", "sun/instrument/", "sun/invoke/", "sun/management/",
    "sun/reflect/",
  };

  /** {@code first} starts each method whose descriptor starts so; if it begins a wait, every way out ends the wait. */
  private record Rule(List<String> methods, String descriptor, Hook.Call first) {}

  private static final Map<String, List<Rule>> RULES = new HashMap<>();

  static {
    addThreads();
    addHandOvers();
    addStackChecks();
    addChannels();
    addOutside();
  }

  private JdkRules() {}

  private static void addThreads() {
    Hook.Call signalFirstLocal = Hook.SIGNAL.call(new VarInsnNode(Opcodes.ALOAD, 0));
    add(THREAD, "start", "(", signalFirstLocal);
    add(VIRTUAL_THREAD, "start", "(L", signalFirstLocal);
    add(VIRTUAL_THREAD, "afterYield", "()", Hook.UNMOUNTED.call(new VarInsnNode(Opcodes.ALOAD, 0)));
    add(THREAD, "exit", "()", Hook.SYNC.call());
    String unit = "java/util/concurrent/TimeUnit";
    add(THREAD, "sleep", "(Ljava/time/Duration;)", Hook.BEFORE_SLEEP.call(
        new FieldInsnNode(Opcodes.GETSTATIC, unit, "NANOSECONDS", "Ljava/util/concurrent/TimeUnit;"),
        new VarInsnNode(Opcodes.ALOAD, 0),
        new MethodInsnNode(Opcodes.INVOKEVIRTUAL, unit, "convert", "(Ljava/time/Duration;)J")));
    add(LOCK_SUPPORT, "unpark", "(", signalFirstLocal);
    add(LOCK_SUPPORT, "park", "(", Hook.BEFORE_PARK.call(new LdcInsnNode(WhatifListener.FOREVER)));
    for (int local = 0; local <= 1; local++) {
      String descriptor = local == 0 ? "(J)" : "(Ljava/lang/Object;J)";
      AbstractInsnNode time = new VarInsnNode(Opcodes.LLOAD, local);
      add(LOCK_SUPPORT, "parkNanos", descriptor, Hook.BEFORE_PARK.call(time));
      add(LOCK_SUPPORT, "parkUntil", descriptor, Hook.BEFORE_UNSAFE_PARK.call(Hook.push(1), time));
    }
  }

  private static void addHandOvers() {
    String queued = "acquire acquireInterruptibly tryAcquireNanos release "
        + "acquireShared acquireSharedInterruptibly tryAcquireSharedNanos releaseShared";
    sync("locks/AbstractQueuedSynchronizer", queued, "(I");
    sync("locks/AbstractQueuedLongSynchronizer", queued, "(J");
    sync("locks/ReentrantLock$Sync", "lock lockInterruptibly tryLock tryLockNanos", "(");
    sync("locks/ReentrantReadWriteLock$Sync", "tryReadLock tryWriteLock", "(");
    sync("locks/StampedLock", "writeLock tryWriteLock writeLockInterruptibly readLock tryReadLock readLockInterruptibly "
        + "unlockWrite unlockRead tryUnlockWrite tryUnlockRead unstampedUnlockWrite unstampedUnlockRead "
        + "tryConvertToWriteLock tryConvertToReadLock tryConvertToOptimisticRead", "(");
    sync("Semaphore", "tryAcquire", "()");
    sync("Semaphore", "tryAcquire", "(I)");
    sync("CompletableFuture", "internalComplete completeNull completeValue completeThrowable completeRelay", "(");
    sync("FutureTask", "set setException", "(");
    sync("ForkJoinTask", "fork setDone trySetThrown", "(");
    sync("ForkJoinPool", "externalSubmit poolSubmit", "(");
    sync("ConcurrentLinkedQueue", "offer poll", "(");
    sync("ConcurrentLinkedDeque", "linkFirst linkLast pollFirst pollLast", "(");
    sync("LinkedTransferQueue", "add put offer transfer tryTransfer take poll", "(");
    sync("SynchronousQueue", "put offer take poll", "(");
    sync("Exchanger", "exchange", "(");
    sync("Phaser", "doArrive arriveAndAwaitAdvance", "(");
  }

  /**
   * HotSpot lets the JDK's locking code finish in a reserved part of the stack, and throws once it returns: after the lock is
   * taken, and before the program's {@code try}. A hook in there must never reach that part, so room is required beforehand.
   */
  private static void addStackChecks() {
    Hook.Call check = Hook.REQUIRE_STACK.call();
    add(CONCURRENT.concat("locks/ReentrantLock"), "lock lockInterruptibly tryLock", "(", check);
    add(CONCURRENT.concat("locks/ReentrantReadWriteLock$ReadLock"), "tryLock", "()", check);
    add(CONCURRENT.concat("locks/ReentrantReadWriteLock$WriteLock"), "tryLock", "()", check);
  }

  /** These public methods use the reserved stack themselves, so their callers must check. */
  static boolean needsStackAtCall(String className, String method) {
    return className.equals("java/util/concurrent/locks/StampedLock") && switch (method) {
      case "writeLock", "tryWriteLock", "writeLockInterruptibly", "readLock", "tryReadLock", "readLockInterruptibly" -> true;
      default -> false;
    };
  }

  private static void addChannels() {
    io("NioSocketImpl", "read", "(", WhatifHooks.READ);
    io("NioSocketImpl", "write", "(", WhatifHooks.WRITE);
    io("NioSocketImpl", "accept", "(", WhatifHooks.ACCEPT);
    io("NioSocketImpl", "connect", "(Ljava/net/SocketAddress;", WhatifHooks.CONNECT);
    io("SocketChannelImpl", "read blockingRead", "(", WhatifHooks.READ);
    io("SocketChannelImpl", "write blockingWriteFully", "(", WhatifHooks.WRITE);
    io("SocketChannelImpl", "connect blockingConnect", "(", WhatifHooks.CONNECT);
    io("ServerSocketChannelImpl", "accept blockingAccept", "(", WhatifHooks.ACCEPT);
    io("DatagramChannelImpl", "read blockingReceive", "(", WhatifHooks.READ);
    io("DatagramChannelImpl", "receive", "(Ljava/nio/ByteBuffer;)", WhatifHooks.READ);
    io("DatagramChannelImpl", "write", "(", WhatifHooks.WRITE);
    io("DatagramChannelImpl", "send", "(Ljava/nio/ByteBuffer;", WhatifHooks.WRITE);
    for (String descriptor : List.of("(Ljava/nio/ByteBuffer;)", "([Ljava/nio/ByteBuffer;II)")) {
      io("SourceChannelImpl", "read", descriptor, WhatifHooks.READ);
      io("SinkChannelImpl", "write", descriptor, WhatifHooks.WRITE);
    }
    io("UnixAsynchronousSocketChannelImpl", "implWrite", "(", WhatifHooks.WRITE);
    io("SelectorImpl", "lockAndDoSelect", "(", WhatifHooks.SELECT);
    for (String port : List.of("EPollPort$EventHandlerTask", "KQueuePort$EventHandlerTask")) {
      io(port, "poll", "(", WhatifHooks.SELECT);
    }
    for (String selector : List.of("EPollSelectorImpl", "KQueueSelectorImpl", "PollSelectorImpl", "WEPollSelectorImpl")) {
      io(selector, "wakeup", "(", WhatifHooks.WAKE_SELECTOR);
    }
  }

  private static void addOutside() {
    Hook.Call outside = beforeOutside();
    add("sun/nio/ch/FileChannelImpl", "read write force transferTo transferFrom", "(", outside);
    add("java/io/FileInputStream", "read", "(", outside);
    add("java/io/FileOutputStream", "write", "(", outside);
    add("java/io/RandomAccessFile", "read write writeChars", "(", outside);
    add("java/io/RandomAccessFile", "writeBytes", "(Ljava/lang/String;)", outside);
    add("java/nio/MappedByteBuffer", "force", "(II)", outside);
    add("java/net/InetAddress", "getAddressesFromNameService getHostFromNameService", "(", outside);
    add("java/lang/ProcessImpl", "waitFor", "(", outside);
  }

  private static void sync(String className, String methods, String descriptor) {
    add(CONCURRENT.concat(className), methods, descriptor, Hook.SYNC.call());
  }

  private static void io(String className, String methods, String descriptor, int operation) {
    add("sun/nio/ch/".concat(className), methods, descriptor, beforeIoOnThis(operation));
  }

  static Hook.Call beforeOutside() {
    return Hook.BEFORE_IO.call(new InsnNode(Opcodes.ACONST_NULL), Hook.push(WhatifHooks.OUTSIDE));
  }

  static Hook.Call beforeIoOnThis(int operation) {
    return Hook.BEFORE_IO.call(new VarInsnNode(Opcodes.ALOAD, 0), Hook.push(operation));
  }

  static boolean beginsWait(Hook.Call first) {
    return first.hook().name().startsWith("BEFORE_");
  }

  /** An asynchronous write never blocks, and may run the program's completion handler, which is no part of a wait. */
  static boolean endsAtOnce(String method) {
    return method.equals("implWrite");
  }

  /** Whether this method calls the action that a program passes to {@code Selector.select}. */
  static boolean runsSelectAction(String className, String method) {
    return className.equals(SELECTOR) && method.equals("processReadyEvents");
  }

  private static void add(String className, String methods, String descriptor, Hook.Call first) {
    List<Rule> rules = new ArrayList<>(RULES.getOrDefault(className, List.of()));
    rules.add(new Rule(List.of(methods.split(" ", -1)), descriptor, first));
    RULES.put(className, rules);
  }

  static boolean isOffLimits(String className) {
    for (String prefix : OFF_LIMITS) {
      if (className.startsWith(prefix)) {
        return !isThread(className);
      }
    }
    return className.equals("java/lang/Object") || className.equals(Hook.OWNER) || className.equals(Hook.CONTEXT_OWNER);
  }

  static boolean isThread(String className) {
    return className.equals(THREAD) || className.equals(VIRTUAL_THREAD);
  }

  static boolean cover(String className) {
    return RULES.containsKey(className) || HandOverHooks.cover(className) || CompletionHooks.cover(className);
  }

  /** The call that starts this method, if it needs one. */
  static Hook.@Nullable Call first(String className, String method, String descriptor) {
    for (Rule rule : RULES.getOrDefault(className, List.of())) {
      if (rule.methods().contains(method) && descriptor.startsWith(rule.descriptor())) {
        return rule.first();
      }
    }
    return null;
  }
}
