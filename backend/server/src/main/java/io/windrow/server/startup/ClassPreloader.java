package io.windrow.server.startup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Loads classes on a spare processor, ahead of the one thread that starts Spring. It initialises none, so it runs none of
 * their code.
 */
final class ClassPreloader {
    /** Spring and the compiler keep two busy, and on so few a start is slower with this thread than without. */
    private static final int PROCESSORS_OF_A_START = 2;

    private ClassPreloader() {}

    /** @param list as the JVM writes it for {@code -XX:DumpLoadedClassList}. Nothing is loaded if it is missing. */
    static void begin(Path list) {
        if (Runtime.getRuntime().availableProcessors() > PROCESSORS_OF_A_START && Files.exists(list)) {
            Thread thread = new Thread(() -> loadAll(list), "class-preloader");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Loads and links the listed classes on this thread. */
    static void loadAll(Path list) {
        try (Stream<String> lines = Files.lines(list)) {
            // Other lines are comments, or describe lambdas.
            lines.filter(line -> !line.startsWith("#") && !line.startsWith("@"))
                    .forEach(line -> load(line.split(" ", 2)[0].replace('/', '.')));
        } catch (IOException | UncheckedIOException e) {
            // Each class is still loaded when it is needed.
        }
    }

    private static void load(String name) {
        try {
            // Asking for its constructors also links the class.
            var unused = Class.forName(name, false, ClassLoader.getSystemClassLoader())
                    .getConstructors();
        } catch (ClassNotFoundException | LinkageError e) {
            // It was made at run time, or names a library that the server does without.
        }
    }
}
