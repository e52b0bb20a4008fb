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
    HttpServletRequest request = stub(HttpServletRequest.class);
    HttpServletResponse response = stub(HttpServletResponse.class);
    while (true) {
      servlet.service(request, response);
    }
  }

  private static <T> T stub(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> "GET"));
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    Work.compute(500_000);
  }
}
