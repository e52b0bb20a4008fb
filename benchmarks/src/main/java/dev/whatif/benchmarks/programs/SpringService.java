package dev.whatif.benchmarks.programs;

import dev.whatif.ThroughputPoint;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot web service on Tomcat, which tells the time when it is ready and then stops. */
@EnableAutoConfiguration
@RestController
public class SpringService {
  public static void main(String[] args) {
    ConfigurableApplicationContext context = SpringApplication.run(SpringService.class, "--server.address=127.0.0.1",
        "--server.port=0", "--spring.main.banner-mode=off", "--logging.level.root=off");
    System.out.println(System.currentTimeMillis());
    context.close();
  }

  @GetMapping("/")
  @ThroughputPoint
  public String greet() {
    return "hello";
  }
}
