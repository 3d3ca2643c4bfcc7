<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>io.windrow</groupId>
  <artifactId>windrow</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Windrow</name>
  <description>Training datasets on Apache Paimon, served as Arrow batches.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>backend/engine</module>
    <module>backend/server</module>
    <module>backend/spark</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <paimon.version>2.1.0</paimon.version>
    <hadoop.version>3.4.3</hadoop.version>
    <parquet.version>1.18.2</parquet.version>
    <aws.version>2.59.7</aws.version>
    <arrow.version>19.0.0</arrow.version>
    <javacpp.version>1.5.14</javacpp.version>
    <ffmpeg.version>8.1.2-${javacpp.version}</ffmpeg.version>
    <archunit.version>1.5.1</archunit.version>
    <springdoc.version>3.2.0</springdoc.version>
    <postgres-binaries.version>17.11.0</postgres-binaries.version>
    <jna.version>5.19.1</jna.version>
    <!-- For the JVMs that run the tests. Arrow needs access to direct buffers, and scripts/quick-jvm.options explains the rest. -->
    <argLine>--add-opens=java.base/java.nio=ALL-UNNAMED -Xmx2g -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -XX:-MethodFlushing -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -Xlog:pagesize=off -XX:MetaspaceSize=256m</argLine>
    <!-- A suite that hangs is ended after this many seconds, with the stacks of its threads in the reports. -->
    <surefire.timeout>900</surefire.timeout>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Error Prone on all code and NullAway on source. It triples compile time, so it is opt-in. -->
    <profile>
      <id>lint</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
        <errorprone.flags>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -XepOpt:NullAway:AnnotatedPackages=io.windrow</errorprone.flags>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:ExternalInitAnnotations=jakarta.persistence.Entity</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The jar carries the native libraries of the machine that builds it. -->
    <profile>
      <id>linux-x86_64</id>
      <activation><os><name>Linux</name><arch>amd64</arch></os></activation>
      <properties>
        <natives.ffmpeg>linux-x86_64</natives.ffmpeg>
        <natives.postgres>linux-amd64</natives.postgres>
      </properties>
    </profile>
    <profile>
      <id>linux-arm64</id>
      <activation><os><name>Linux</name><arch>aarch64</arch></os></activation>
      <properties>
        <natives.ffmpeg>linux-arm64</natives.ffmpeg>
        <natives.postgres>linux-arm64v8</natives.postgres>
      </properties>
    </profile>
    <profile>
      <id>macosx-x86_64</id>
      <activation><os><family>mac</family><arch>x86_64</arch></os></activation>
      <properties>
        <natives.ffmpeg>macosx-x86_64</natives.ffmpeg>
        <natives.postgres>darwin-amd64</natives.postgres>
      </properties>
    </profile>
    <profile>
      <id>macosx-arm64</id>
      <activation><os><family>mac</family><arch>aarch64</arch></os></activation>
      <properties>
        <natives.ffmpeg>macosx-arm64</natives.ffmpeg>
        <natives.postgres>darwin-arm64v8</natives.postgres>
      </properties>
    </profile>
  </profiles>
</project>
