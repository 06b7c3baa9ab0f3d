<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>occm</groupId>
    <artifactId>occm-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>e2e</artifactId>
  <description>Black-box tests and the demo: the built launcher, a real API server and a cloud.</description>

  <dependencies>
    <dependency>
      <groupId>occm</groupId>
      <artifactId>openstack-sim</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
