package dev.whatif.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A process that the {@link ParentShell} has started. Only the shell can learn its exit status. */
final class ShellJob extends Process {
  private final long pid;
  private final @Nullable ProcessHandle handle;
  private final CountDownLatch end = new CountDownLatch(1);
  private volatile int status;

  ShellJob(long pid) {
    this.pid = pid;
    handle = ProcessHandle.of(pid).orElse(null);
  }

  void ended(int exitStatus) {
    status = exitStatus;
    end.countDown();
  }

  @Override
  public long pid() {
    return pid;
  }

  /** Only for a job that was seen alive. */
  @Override
  public ProcessHandle toHandle() {
    return Objects.requireNonNull(handle);
  }

  @Override
  public boolean isAlive() {
    return handle != null && end.getCount() > 0;
  }

  @Override
  public int waitFor() throws InterruptedException {
    end.await();
    return status;
  }

  @Override
  public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
    return end.await(timeout, unit);
  }

  @Override
  public int exitValue() {
    if (end.getCount() > 0) {
      throw new IllegalThreadStateException("the shell has not yet told of the end of " + pid);
    }
    return status;
  }

  @Override
  public void destroy() {
    if (handle != null) {
      handle.destroy();
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public InputStream getInputStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public InputStream getErrorStream() {
    return InputStream.nullInputStream();
  }
}
