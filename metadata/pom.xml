<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>occm</groupId>
    <artifactId>occm-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>metadata</artifactId>
  <description>Instance metadata from the config drive and the metadata service.</description>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.stephenc.java-iso-tools</groupId>
      <artifactId>loop-fs-iso-impl</artifactId>
      <version>2.0.1</version>
      <exclusions>
        <exclusion>
          <groupId>commons-logging</groupId>
          <artifactId>commons-logging</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Takes the ISO reader's logging to ours. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>jcl-over-slf4j</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>de.waldheinz</groupId>
      <artifactId>fat32-lib</artifactId>
      <version>0.6.5</version>
    </dependency>
  </dependencies>
</project>
