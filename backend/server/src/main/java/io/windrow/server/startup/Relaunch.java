package io.windrow.server.startup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.StringArray;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;

/**
 * Replaces the JVM that {@code java -jar} started by one that runs from a {@link StartCache}. A JVM takes a class-data
 * archive only from its command line. The process keeps its id, its streams and the user's options.
 */
public final class Relaunch {
    /** Tells the new JVM its cache's folder. */
    private static final String FOLDER = "windrow.start-cache.folder";

    private static final Path COMMAND_LINE = Path.of("/proc/self/cmdline");
    /** With these, the user has taken charge of class data, or has a tool attached that would be started twice. */
    private static final Pattern OWN_SETUP = Pattern.compile(
            "-Xshare|-XX:(SharedArchiveFile|DumpLoadedClassList|ArchiveClassesAtExit|StartFlightRecording|AOT)|-javaagent|-agent|-Xrun|jmxremote");

    /**
     * With its usual thresholds, the optimising compiler takes a third of two processors during the first epoch, for
     * framework code that is never hot. Loops over rows and pixels pass these higher ones within moments.
     */
    private static final List<String> COMPILE_ONLY_HOT_CODE = List.of(
            "-XX:Tier4InvocationThreshold=500000",
            "-XX:Tier4MinInvocationThreshold=60000",
            "-XX:Tier4CompileThreshold=1000000",
            "-XX:Tier4BackEdgeThreshold=400000");

    /** The engine is all that a batch runs apart from the frameworks, so its code is compiled twenty times sooner. */
    private static final List<String> COMPILE_ENGINE_EARLY = List.of(
            "-XX:CompileCommand=quiet", "-XX:CompileCommand=CompileThresholdScaling,io.windrow.engine.*::*,0.05");

    /** A start touches hundreds of megabytes for the first time, which takes fewer page faults with huge pages. */
    private static final List<String> HUGE_PAGES = List.of("-XX:+UseTransparentHugePages", "-Xlog:pagesize=off");

    /** Loading the server's classes would otherwise set off several collections of the whole heap, which free nothing. */
    private static final String ROOM_FOR_CLASSES = "-XX:MetaspaceSize=256m";

    @SuppressWarnings("unused") // The lock lasts as long as the channel can be reached.
    private static @Nullable FileChannel held;

    /** The C library. */
    interface Posix extends Library {
        int execv(String program, StringArray arguments);
    }

    private Relaunch() {}

    /** Returns only if this JVM is to run the server. Nothing but the speed of the start depends on it. */
    public static void fromCacheIfPossible(Class<?> application) {
        try {
            if (System.getProperty(FOLDER) != null) {
                StartCache cache = new StartCache(Path.of(System.getProperty(FOLDER)));
                held = cache.hold();
                ClassPreloader.begin(cache.classList());
            } else if (isPossible(application)) {
                relaunch();
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            System.err.printf(
                    "Windrow starts without its start cache (%s). Name another folder, or off, in WINDROW_START_CACHE.%n",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isPossible(Class<?> application) throws IOException {
        if (!application
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()
                        .startsWith("jar:nested:")
                || !System.getProperty("java.vm.info").contains("sharing")
                || "off".equals(System.getenv("WINDROW_START_CACHE"))
                || !Files.exists(COMMAND_LINE)) {
            return false;
        }
        return commandLine().contains("-jar")
                && ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .noneMatch(option -> OWN_SETUP.matcher(option).find());
    }

    private static void relaunch() throws IOException, InterruptedException {
        StartCache cache = StartCache.of(Path.of(System.getProperty("java.class.path")), root());
        List<String> words = new ArrayList<>(commandLine());
        words.set(words.indexOf("-jar") + 1, asBytes(cache.jar().toString()));
        // These come first, so that the user's own options win.
        words.addAll(
                1,
                Stream.concat(
                                cache.archiveOptions().stream(),
                                Stream.of(
                                        "-Xlog:cds=off",
                                        "-Xlog:cds+dynamic=off",
                                        "-D%s=%s".formatted(FOLDER, cache.folder())))
                        .map(Relaunch::asBytes)
                        .toList());
        words.addAll(1, COMPILE_ONLY_HOT_CODE);
        words.addAll(1, COMPILE_ENGINE_EARLY);
        words.addAll(1, HUGE_PAGES);
        words.add(1, ROOM_FOR_CLASSES);
        Native.load("c", Posix.class).execv(java(), new StringArray(words.toArray(String[]::new), ISO_8859_1.name()));
        throw new IOException("exec failed with error " + Native.getLastError());
    }

    private static Path root() {
        String shared = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
        Path usual = (shared.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(shared))
                .resolve("windrow");
        String named = Objects.requireNonNullElse(System.getenv("WINDROW_START_CACHE"), "");
        return (named.isEmpty() ? usual : Path.of(named)).toAbsolutePath();
    }

    /** Each character stands for one byte, so that words in any encoding are passed on as they are. */
    private static List<String> commandLine() throws IOException {
        String[] words = Files.readString(COMMAND_LINE, ISO_8859_1).split("\0", -1);
        return List.of(words).subList(0, words.length - 1);
    }

    private static String asBytes(String word) {
        return new String(word.getBytes(Charset.forName(System.getProperty("sun.jnu.encoding"))), ISO_8859_1);
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Whether the classes that this JVM has loaded when it stops are those that later starts find archived. */
    public static boolean isMakingArchive() {
        return System.getProperty(FOLDER) != null && !new StartCache(Path.of(System.getProperty(FOLDER))).hasArchive();
    }

    /** Call it once the server is ready, if it is making the archive. */
    static void noteReady() throws IOException {
        StartCache cache = new StartCache(Path.of(System.getProperty(FOLDER)));
        cache.noteReady();
        // The JVM archives only linked classes, and links those that it has before the server begins to stop.
        SpringApplication.getShutdownHandlers().add(() -> ClassPreloader.loadAll(cache.draftClassList()));
    }
}
