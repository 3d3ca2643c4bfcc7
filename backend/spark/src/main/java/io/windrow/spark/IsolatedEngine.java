package io.windrow.spark;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Stages} in a class loader of its own, from the jars inside this one. Spark has other versions of
 * Parquet, Arrow and Jackson, so only the JDK's types pass between the two.
 */
final class IsolatedEngine {
    private static final String LIBRARIES = "engine/";

    private static @Nullable BiFunction<String, List<String>, List<String>> stages;

    private IsolatedEngine() {}

    /**
     * Runs one stage. A process serves only one job. A failure is an {@link IllegalArgumentException} with a message
     * for the user.
     */
    static List<String> call(Map<String, String> job, String stage, List<String> input) {
        BiFunction<String, List<String>, List<String>> loaded = load(job);
        ClassLoader sparks = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loaded.getClass().getClassLoader());
        try {
            return loaded.apply(stage, input);
        } finally {
            Thread.currentThread().setContextClassLoader(sparks);
        }
    }

    @SuppressWarnings("unchecked")
    private static synchronized BiFunction<String, List<String>, List<String>> load(Map<String, String> job) {
        try {
            if (stages == null) {
                Path scratch = Files.createTempDirectory("windrow-spark");
                List<Path> jars = unpack(scratch);
                // The child process that examines videos needs the engine's class path.
                System.setProperty(
                        "windrow.class-path",
                        jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
                URL[] urls = new URL[jars.size()];
                for (int i = 0; i < urls.length; i++) {
                    urls[i] = jars.get(i).toUri().toURL();
                }
                stages = (BiFunction<String, List<String>, List<String>>)
                        new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())
                                .loadClass("io.windrow.spark.Stages")
                                .getConstructor(Map.class, Path.class)
                                .newInstance(job, scratch);
            }
            return stages;
        } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
            throw new IllegalStateException("Windrow's engine cannot be unpacked into java.io.tmpdir", e);
        }
    }

    private static List<Path> unpack(Path folder) throws IOException, URISyntaxException {
        Path own = Path.of(IsolatedEngine.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<Path> jars = new ArrayList<>(List.of(own));
        try (ZipFile jar = new ZipFile(own.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().startsWith(LIBRARIES) && !entry.isDirectory()) {
                    Path library = folder.resolve(jars.size() + ".jar");
                    Files.copy(jar.getInputStream(entry), library);
                    jars.add(library);
                }
            }
        }
        return jars;
    }
}
