package dev.xcheck.tools.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.ToolProvider;

/** Compiles and runs exported JUnit tests. Compiling many at once takes hardly longer than one. */
final class JunitExports {
    private static final Map<String, Class<?>> COMPILED = new HashMap<>();

    private JunitExports() {}

    /** Each class is named ReproTest, and so gets a package of its own. */
    static synchronized void compile(Collection<String> sources, Path parent) throws Exception {
        List<String> fresh = sources.stream()
                .distinct()
                .filter(source -> !COMPILED.containsKey(source))
                .toList();
        if (fresh.isEmpty()) {
            return;
        }
        Path folder = Files.createTempDirectory(parent, "classes");
        List<String> arguments = new ArrayList<>(List.of("-proc:none"));
        for (int i = 0; i < fresh.size(); i++) {
            Path file = Files.createDirectory(folder.resolve("repro" + i)).resolve("ReproTest.java");
            arguments.add(Files.writeString(file, "package repro" + i + ";" + fresh.get(i))
                    .toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(ISO_8859_1)).isZero();
        ClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, JunitExports.class.getClassLoader());
        for (int i = 0; i < fresh.size(); i++) {
            Class<?> test = loader.loadClass("repro" + i + ".ReproTest");
            // Loads the nested classes while their files exist.
            assertThat(test.getDeclaredClasses()).isNotEmpty();
            COMPILED.put(fresh.get(i), test);
        }
    }

    /** What the test threw, if anything. One runs at a time, since a system property names the server. */
    static synchronized Optional<Throwable> run(String source, String port, Path folder) throws Exception {
        compile(List.of(source), folder);
        Constructor<?> constructor = requireNonNull(COMPILED.get(source)).getDeclaredConstructor();
        constructor.setAccessible(true);
        Object test = constructor.newInstance();
        System.setProperty("redis.port", port);
        try {
            Optional<Throwable> inTest = invoke(test, "reproduce");
            Optional<Throwable> inCleanUp = invoke(test, "cleanUp");
            return inTest.or(() -> inCleanUp);
        } finally {
            System.clearProperty("redis.port");
        }
    }

    private static Optional<Throwable> invoke(Object test, String name) throws Exception {
        Method method = test.getClass().getDeclaredMethod(name);
        method.setAccessible(true);
        try {
            method.invoke(test);
            return Optional.empty();
        } catch (InvocationTargetException e) {
            return Optional.ofNullable(e.getCause());
        }
    }
}
