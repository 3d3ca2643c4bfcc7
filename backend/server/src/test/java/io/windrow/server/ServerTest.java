package io.windrow.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/**
 * The base of tests that use the real server, with its own PostgreSQL and warehouse. All tests in a JVM
 * share one server, so each makes its own names with {@link #fresh}. Components among the test classes
 * are part of it.
 */
public abstract class ServerTest {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final Path FOLDER = temporaryFolder();

    /** The import root. */
    protected static final Path FILES = FOLDER.resolve("files");

    private static final ConfigurableApplicationContext SERVER = start("home");

    protected static final ApiClient api = clientOf(SERVER);

    protected static ApiClient clientOf(ConfigurableApplicationContext server) {
        return new ApiClient(
                URI.create("http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port")));
    }

    protected static <T> T bean(Class<T> type) {
        return SERVER.getBean(type);
    }

    protected static <T> T bean(String name, Class<T> type) {
        return SERVER.getBean(name, type);
    }

    protected static <T> Map<String, T> beans(Class<T> type) {
        return SERVER.getBeansOfType(type);
    }

    protected static String fresh(String prefix) {
        return prefix + "_" + NAMES.incrementAndGet();
    }

    private static Path temporaryFolder() {
        try {
            Path folder = Files.createTempDirectory("windrow-test").toRealPath();
            // Under root, PostgreSQL may run as another user.
            folder.toFile().setExecutable(true, false);
            Files.createDirectory(folder.resolve("files"));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected static ConfigurableApplicationContext start(String home, String... flags) {
        // These handlers run after the server has stopped.
        SpringApplication.getShutdownHandlers().add(() -> FileSystemUtils.deleteRecursively(FOLDER.toFile()));
        return SpringApplication.run(
                WindrowApplication.class,
                Stream.concat(
                                Stream.of(
                                        "--server.port=0",
                                        "--windrow.home=" + FOLDER.resolve(home),
                                        "--windrow.import-roots=" + FILES),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }
}
