package dev.whatif.runtime.internal.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.whatif.profile.Options;
import dev.whatif.runtime.internal.boot.WhatifHooks;
import java.io.FileOutputStream;
import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real JVM, with the weaver as its agent, runs the JDK's ways to wait. */
class JdkHooksTest {
  @TempDir Path folder;

  @Test
  void theJdksWaitsCallTheHooks() throws Exception {
    Jvm.writeHooks(folder.resolve("boot"));
    Manifest manifest = new Manifest();
    Map.of("Manifest-Version", "1.0", "Premain-Class", Waits.class.getName(), "Can-Retransform-Classes", "true")
        .forEach(manifest.getMainAttributes()::putValue);
    Path agent = folder.resolve("agent.jar");
    new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    String output = Jvm.run(folder, "-Xbootclasspath/a:" + folder.resolve("boot"), "-javaagent:" + agent,
        "-Xlog:monitormismatch", "-cp", Jvm.CLASS_PATH, Waits.class.getName(), folder.resolve("file").toString());
    assertThat(output).doesNotContain("monitormismatch", "threw").contains(
        "park [signal, beforePark:9223372036854775807, afterWait]",
        "parkNanos [beforePark:5, afterWait, beforePark:6, afterWait]",
        "lock [sync, sync]",
        "stamped [sync, sync]",
        "future [sync]",
        "queue [sync, sync]",
        "sleep [beforeSleep:1000000, afterWait]",
        "point [visit:0]",
        "problems [java.lang.ThreadLocal#get matches nothing: whatif itself depends on that class");
    assertThat(output).containsPattern("parkUntil \\[beforePark:-\\d+, afterWait]")
        .containsPattern("thread \\[.*signal.*beforeObjectWait:1000000, afterWait")
        .containsPattern("map \\[.*sync, monitorEntered, sync")
        .containsPattern("file \\[.*beforeIo:6, afterWait")
        .containsPattern("socket \\[.*beforeIo:5.*beforeIo:4.*beforeIo:1.*beforeIo:0.*afterWait")
        .containsPattern("pipe \\[.*beforeIo:1.*beforeIo:0.*afterWait")
        .containsPattern("selector \\[.*beforeIo:3.*beforeIo:2.*afterWait");
    if (Runtime.version().feature() >= 21) {
      assertThat(output).contains("duration [beforeSleep:9, afterWait]").containsPattern("virtual \\[.*signal");
    }
    for (String line : output.lines().toList()) {
      assertThat(line.split("afterWait", -1)).as(line).hasSameSizeAs(line.split("before", -1));
    }
  }

  public static final class Waits {
    private static Weaver weaver;

    public static void premain(String argument, Instrumentation instrumentation) {
      Options options = Options.parseAgentArgument("progress=java.util.Stack#push,progress=java.lang.ThreadLocal#get");
      weaver = new Weaver(instrumentation, options, name -> false, (name, kind) -> 0);
      weaver.install();
    }

    public static void main(String[] arguments) {
      weaver.hookLoadedClasses();
      show("park", () -> {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
      });
      show("parkNanos", () -> {
        LockSupport.parkNanos(5);
        LockSupport.parkNanos("blocker", 6);
      });
      show("parkUntil", () -> LockSupport.parkUntil(1));
      show("lock", () -> {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        lock.unlock();
      });
      show("stamped", () -> {
        StampedLock lock = new StampedLock();
        lock.unlock(lock.writeLock());
      });
      show("future", () -> new CompletableFuture<>().complete(1));
      show("queue", () -> new ConcurrentLinkedQueue<>(List.of(1)).offer(new ConcurrentLinkedQueue<>(List.of(2)).poll()));
      show("sleep", () -> TimeUnit.MILLISECONDS.sleep(1));
      show("map", () -> new ConcurrentHashMap<>().computeIfAbsent(1, key -> key));
      show("point", () -> {
        WhatifHooks.experimenting = null;
        new Stack<>().push(1);
      });
      show("thread", () -> {
        CountDownLatch joined = new CountDownLatch(1);
        Thread thread = new Thread(new FutureTask<>(() -> joined.await(1, TimeUnit.MINUTES)));
        thread.start();
        thread.join(1);
        joined.countDown();
      });
      showIo(arguments[0]);
      if (Runtime.version().feature() >= 21) {
        show("duration", () -> Thread.class.getMethod("sleep", Duration.class).invoke(null, Duration.ofNanos(9)));
        show("virtual", () -> ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class)
            .invoke(null, (Runnable) () -> LockSupport.parkNanos(1))).join());
      }
      System.out.println("problems " + weaver.problems());
    }

    private static void showIo(String file) {
      show("file", () -> {
        try (FileOutputStream out = new FileOutputStream(file)) {
          out.write(1);
        }
      });
      show("socket", () -> {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
            Socket accepted = server.accept()) {
          client.getOutputStream().write(1);
          accepted.getInputStream().read();
        }
      });
      show("pipe", () -> {
        Pipe pipe = Pipe.open();
        pipe.sink().write(ByteBuffer.allocate(1));
        pipe.source().read(ByteBuffer.allocate(1));
      });
      show("selector", () -> {
        try (Selector selector = Selector.open()) {
          selector.wakeup().select();
        }
      });
    }

    interface Action {
      void run() throws Exception;
    }

    private static void show(String name, Action action) {
      Callable<?> call = () -> {
        action.run();
        return null;
      };
      Trace.of(0, call); // Loading and linking take locks of their own.
      System.out.println(name + " " + Trace.of(0, call));
    }
  }
}
