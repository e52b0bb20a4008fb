package dev.whatif.runtime.internal.suggest;

import dev.whatif.profile.Spec;
import dev.whatif.profile.Target;

/** A method of a well-known server that returns once for each request. */
enum Handler {
  JAKARTA_SERVLET("jakarta.servlet.http.HttpServlet", "service", "(ServletRequest,ServletResponse)", "servlet requests"),
  JAVAX_SERVLET("javax.servlet.http.HttpServlet", "service", "(ServletRequest,ServletResponse)", "servlet requests"),
  JETTY("org.eclipse.jetty.server.Server", "handle", "", "Jetty requests"),
  /** Netty's handlers see a request in parts, but each response has one status line. */
  NETTY_HTTP("io.netty.handler.codec.http.HttpResponseEncoder", "encodeInitialLine", "", "Netty HTTP responses");

  private static final String NETTY_PIPELINE = "io.netty.channel.AbstractChannelHandlerContext";

  final String className;
  final String method;
  final String counts;
  private final String parameters;

  Handler(String className, String method, String parameters, String counts) {
    this.className = className;
    this.method = method;
    this.parameters = parameters;
    this.counts = counts;
  }

  Spec spec() {
    return Spec.parse(className + "#" + method + parameters);
  }

  /** The method under which the work on a request is done. */
  Target work() {
    return this == NETTY_HTTP ? new Target(NETTY_PIPELINE, "fireChannelRead", 0) : new Target(className, method, 0);
  }

  /** Whether this is a program's own handler of Netty's messages, whatever the protocol. */
  static boolean readsNettyMessages(String method, String callerClass) {
    return method.startsWith("channelRead") && callerClass.startsWith("io.netty.channel.");
  }
}
