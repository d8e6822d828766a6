<?xml version="1.0" encoding="UTF-8"?>
<!-- Nothing is compiled: `mvn validate` copies the jars of a local cluster to jars/. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sentiwasm</groupId>
  <artifactId>storm</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <properties>
    <!-- The newest that could be fetched whole: 2.8.9 and 3.2.0 lacked flux-core, and 2.8.4 part of the server. -->
    <storm.version>2.8.3</storm.version>
  </properties>
  <!-- Storm's own pom names these two. All that is needed is in Maven Central. -->
  <repositories>
    <repository>
      <id>clojars</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <releases><enabled>false</enabled></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
    <repository>
      <id>apache.snapshots</id>
      <url>https://repo.maven.apache.org/maven2</url>
      <releases><enabled>false</enabled></releases>
      <snapshots><enabled>false</enabled></snapshots>
    </repository>
  </repositories>
  <dependencies>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-server</artifactId>
      <version>${storm.version}</version>
      <!-- Only TLS needs it, and its open version ranges would make each fetch differ. -->
      <exclusions>
        <exclusion>
          <groupId>org.bouncycastle</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <!-- 3.11.0 asks for flux-core's parent pom, which could not be fetched. -->
        <version>3.9.0</version>
        <configuration>
          <outputDirectory>jars</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>validate</phase>
            <goals><goal>copy-dependencies</goal></goals>
          </execution>
          <!-- This jar holds its own dependencies. -->
          <execution>
            <id>flux</id>
            <phase>validate</phase>
            <goals><goal>copy</goal></goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.storm</groupId>
                  <artifactId>flux-core</artifactId>
                  <version>${storm.version}</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
