package shop.group;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;

/**
 * Makes steady progress on little CPU until its input ends. A line of input names a signal, which it sends itself from inside
 * {@link #serve} just after an experiment on that has begun. With {@code LOCK} it takes the profile's lock, and then stops.
 */
public final class Branch {
  private static volatile String order = "";
  private static boolean sawUnarmed;
  private static RandomAccessFile profile;
  private static OutputStream shell;

  private Branch() {}

  public static void main(String[] arguments) throws IOException {
    shell = new ProcessBuilder("sh", "-c", "while read signal; do kill -$signal $PPID; done").start().getOutputStream();
    Thread worker = new Thread(Branch::work);
    worker.setDaemon(true);
    worker.start();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null;) {
      order = line;
    }
  }

  private static void work() {
    try {
      while (true) {
        serve(order.isEmpty() ? "" : dueOrder());
      }
    } catch (IOException | InterruptedException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String dueOrder() throws ReflectiveOperationException {
    Field armed = Class.forName("java.lang.WhatifHooks").getField("armed");
    boolean begun = sawUnarmed && armed.getInt(null) != 0;
    sawUnarmed = armed.getInt(null) == 0;
    return begun ? order : "";
  }

  private static void serve(String signal) throws IOException, InterruptedException {
    if (!signal.isEmpty()) {
      order = "";
      if (signal.equals("LOCK")) {
        profile = new RandomAccessFile("whatif.jsonl", "rw");
        profile.getChannel().lock();
      }
      System.out.println("signalled");
      shell.write((signal.replace("LOCK", "STOP") + "\n").getBytes(StandardCharsets.UTF_8));
      shell.flush();
      Thread.sleep(20);
    }
    Thread.sleep(1);
  }
}
