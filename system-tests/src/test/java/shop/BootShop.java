package shop;

import org.springframework.boot.SpringApplication;
import shop.core.Manners;

/** {@link Manners} as a Spring Boot application. */
public class BootShop {
  public static void main(String[] arguments) throws Exception {
    SpringApplication.run(BootShop.class, "--spring.main.banner-mode=off", "--logging.level.root=warn");
    Manners.main(arguments);
  }
}
