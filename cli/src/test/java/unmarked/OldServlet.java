package unmarked;

import java.lang.reflect.Proxy;
import javax.servlet.Servlet;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** A servlet of the javax API, called as a container would. */
public final class OldServlet extends HttpServlet {
  private static final long serialVersionUID = 1;

  public static void main(String[] args) throws Exception {
    Servlet servlet = new OldServlet();
    Class<?>[] both = {HttpServletRequest.class, HttpServletResponse.class};
    Object exchange = Proxy.newProxyInstance(OldServlet.class.getClassLoader(), both, (self, method, arguments) -> "GET");
    while (true) {
      servlet.service((HttpServletRequest) exchange, (HttpServletResponse) exchange);
    }
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    Work.compute(500_000);
  }
}
