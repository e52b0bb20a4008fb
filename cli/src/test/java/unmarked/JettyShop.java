package unmarked;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** A servlet on embedded Jetty, and its client. */
public final class JettyShop extends HttpServlet {
  private static final long serialVersionUID = 1;

  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new JettyShop(), "/");
    server.setHandler(context);
    server.start();
    Work.request(((ServerConnector) server.getConnectors()[0]).getLocalPort());
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Work.compute(500_000);
    response.setContentLength(Work.BODY.length());
    response.getOutputStream().print(Work.BODY);
  }
}
