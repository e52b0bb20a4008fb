package dev.whatif.runtime.internal.threads;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketImpl;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** One end of a connection, named so that a thread at the other end, in this JVM or its group, derives the same keys. */
record Endpoint(int localPort, int remotePort, boolean sameHost) {
  /** Pipes have no ports to tell them apart, so they share one name. */
  private static final Endpoint PIPE = new Endpoint(-1, -1, true);
  private static final int UNNAMED = -2;

  private static final VarHandle LOCAL_PORT = field("localport", int.class);
  private static final VarHandle REMOTE_PORT = field("port", int.class);
  private static final VarHandle REMOTE_ADDRESS = field("address", InetAddress.class);

  /** Null for anything that no thread of a JVM can be behind. */
  static @Nullable Endpoint of(@Nullable Object channel) {
    if (channel instanceof SocketImpl socket) {
      InetAddress remote = (InetAddress) REMOTE_ADDRESS.get(socket);
      boolean loopback = remote != null && remote.isLoopbackAddress();
      return new Endpoint((int) LOCAL_PORT.get(socket), (int) REMOTE_PORT.get(socket), loopback);
    }
    if (channel instanceof Pipe.SourceChannel || channel instanceof Pipe.SinkChannel) {
      return PIPE;
    }
    try {
      return channel instanceof NetworkChannel network ? between(network.getLocalAddress(), remoteOf(network)) : null;
    } catch (IOException closed) {
      return null;
    }
  }

  boolean isPipe() {
    return localPort == PIPE.localPort;
  }

  /** The key of this end's writes, or of its reads. */
  int ownKey(boolean write) {
    return key(localPort, remotePort, write);
  }

  /** The key of the other end's writes, or of its reads. */
  int peerKey(boolean write) {
    return key(remotePort, localPort, write);
  }

  int listeningKey() {
    return key(localPort, 0, false);
  }

  int peerListeningKey() {
    return key(remotePort, 0, false);
  }

  private static int key(int from, int to, boolean write) {
    return Long.hashCode(((long) from << 24 ^ (long) to << 1 ^ (write ? 1 : 0)) * 0x9E3779B97F4A7C15L);
  }

  private static @Nullable SocketAddress remoteOf(NetworkChannel channel) throws IOException {
    if (channel instanceof SocketChannel socket) {
      return socket.getRemoteAddress();
    }
    if (channel instanceof AsynchronousSocketChannel socket) {
      return socket.getRemoteAddress();
    }
    return channel instanceof DatagramChannel socket ? socket.getRemoteAddress() : null;
  }

  private static @Nullable Endpoint between(@Nullable SocketAddress local, @Nullable SocketAddress remote) {
    if (!(local instanceof InetSocketAddress here)) {
      return local == null ? null : new Endpoint(portOf(local), remote == null ? 0 : portOf(remote), true);
    }
    return remote instanceof InetSocketAddress there
        ? new Endpoint(here.getPort(), there.getPort(), here.getAddress().equals(there.getAddress()))
        : new Endpoint(here.getPort(), 0, false);
  }

  /** A Unix socket's path stands in for a port. Clients have none, so all connections to one path share a name. */
  private static int portOf(SocketAddress unix) {
    return UNNAMED - (unix.toString().hashCode() >>> 8);
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(SocketImpl.class, MethodHandles.lookup()).findVarHandle(SocketImpl.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read a socket's " + name, e);
    }
  }
}
