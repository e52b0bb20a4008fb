plugins { application }
repositories { mavenLocal() }
dependencies {
  testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
  testRuntimeOnly("org.junit.platform:junit-platform-launcher:1.14.5")
}
application { mainClass = "com.acme.Shop" }
tasks.test {
  useJUnitPlatform()
  systemProperty("profile", providers.gradleProperty("profile").getOrElse("whatif.jsonl"))
}
