package dev.whatif.cli;

import java.io.File;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Consumer;

/** Catches the signals that would end whatif. Only {@code sun.misc.Signal} tells them apart; javac warns if code names it. */
final class Signals {
  /** Windows has Ctrl-C, but no signals to send and no shell. */
  static final boolean EXIST = File.separatorChar == '/';
  /** Those that ask a program to end. */
  static final List<String> ENDING = EXIST ? List.of("HUP", "INT", "TERM") : List.of("INT", "TERM");

  private Signals() {}

  static void handle(Consumer<String> handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> signalHandler = Class.forName("sun.misc.SignalHandler");
      Class<?>[] interfaces = {signalHandler};
      Method handle = signal.getMethod("handle", signal, signalHandler);
      for (String name : ENDING) {
        Object proxy = Proxy.newProxyInstance(Signals.class.getClassLoader(), interfaces, (self, method, args) -> {
          handler.accept(name);
          return null;
        });
        handle.invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
