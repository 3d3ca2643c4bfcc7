<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.windrow</groupId>
    <artifactId>windrow-clients</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <!-- Maven only runs the generator, whose npm package would download it from outside the registry. -->
  <artifactId>windrow-client-typescript</artifactId>
  <packaging>pom</packaging>
  <name>Windrow TypeScript client</name>

  <build>
    <plugins>
      <plugin>
        <groupId>org.openapitools</groupId>
        <artifactId>openapi-generator-maven-plugin</artifactId>
        <configuration>
          <generatorName>typescript-fetch</generatorName>
          <output>${project.basedir}/generated</output>
          <!-- The generated code cannot tell one kind's spec from another's; the caller knows the kind. -->
          <typeMappings>DatasetSpec=object</typeMappings>
          <configOptions>
            <importFileExtension>.js</importFileExtension>
          </configOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
