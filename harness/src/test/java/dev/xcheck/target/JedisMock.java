package dev.xcheck.target;

import com.github.fppt.jedismock.RedisServer;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;

/** Starts jedis-mock as a process, for a {@code cmd:} target. */
public final class JedisMock {
    private JedisMock() {}

    public static String target() {
        return "cmd:'%s' -XX:TieredStopAtLevel=1 -cp '%s' %s {port}"
                .formatted(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        System.getProperty("java.class.path"),
                        JedisMock.class.getName());
    }

    public static void main(String[] args) throws IOException {
        RedisServer.newRedisServer(Integer.parseInt(args[0]), InetAddress.getLoopbackAddress())
                .start();
    }
}
