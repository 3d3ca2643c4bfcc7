package io.windrow.server.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.springframework.util.FileSystemUtils;

/**
 * What makes every start of one jar after the first quick: the jar unpacked, and an archive of the classes that a
 * server loaded. A JVM writes that archive as it stops, and can use it only with unpacked jars.
 */
final class StartCache {
    private static final String JAR = "windrow.jar";
    private static final String ARCHIVE = "classes.jsa";
    private static final String LOCK = "in-use";
    private static final String READY = ".ready";
    private static final String LIST = ".list";
    /** The JVM writes the header last, so a file that starts so is whole. */
    private static final int ARCHIVE_MAGIC = 0xF00BABA8;

    private static final int BUILDS_KEPT = 2;

    private final Path folder;

    StartCache(Path folder) {
        this.folder = folder;
    }

    /** The cache for a jar under this Java, below a root that all builds share. It is unpacked if need be. */
    static StartCache of(Path jar, Path root) throws IOException, InterruptedException {
        String build = "%d %s %s %s"
                .formatted(
                        Files.size(jar),
                        Files.getLastModifiedTime(jar),
                        System.getProperty("java.home"),
                        Runtime.version());
        Path folder = root.resolve("start-" + UUID.nameUUIDFromBytes(build.getBytes(UTF_8)));
        if (!Files.exists(folder.resolve(JAR))) {
            Files.createDirectories(root);
            removeOldBuilds(root);
            unpack(jar, folder);
        }
        Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
        return new StartCache(folder);
    }

    private static void unpack(Path jar, Path folder) throws IOException, InterruptedException {
        // Only its owner may enter a temporary folder, so nobody else can put code into it.
        Path unfinished = Files.createTempDirectory(Objects.requireNonNull(folder.getParent()), "start-unfinished-");
        try {
            ProcessBuilder tool = new ProcessBuilder(
                    Relaunch.java(),
                    "-XX:TieredStopAtLevel=1",
                    "-Djarmode=tools",
                    "-jar",
                    jar.toString(),
                    "extract",
                    "--destination",
                    unfinished.toString(),
                    "--application-filename",
                    JAR);
            if (tool.redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    != 0) {
                throw new IOException("The jar could not be unpacked into " + unfinished);
            }
            Files.createFile(unfinished.resolve(LOCK));
            try (Stream<Path> files = Files.walk(unfinished)) {
                for (Path file : files.toList()) {
                    if (file.toString().endsWith(".jar")) {
                        copyVersionedClassesToRoot(file);
                    }
                    try (FileChannel written = FileChannel.open(file)) {
                        written.force(true);
                    }
                }
            }
            Files.move(unfinished, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            FileSystemUtils.deleteRecursively(unfinished);
            // Another server may have been quicker.
            if (!Files.exists(folder.resolve(JAR))) {
                throw e;
            }
        }
    }

    /**
     * When a profiler is attached, Java 17 looks for an archived class at its jar's root, and crashes if the class is only
     * in a folder for one Java version.
     */
    private static void copyVersionedClassesToRoot(Path jar) throws IOException {
        List<JarEntry> onlyVersioned;
        try (JarFile versioned = new JarFile(jar.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
                ZipFile plain = new ZipFile(jar.toFile())) {
            onlyVersioned = versioned
                    .versionedStream()
                    .filter(entry -> entry.getName().endsWith(".class")
                            && !entry.getName().equals("module-info.class"))
                    .filter(entry -> plain.getEntry(entry.getName()) == null)
                    .toList();
        }
        if (onlyVersioned.isEmpty()) {
            return;
        }
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            for (JarEntry entry : onlyVersioned) {
                Path atRoot = zip.getPath("/", entry.getName());
                Files.createDirectories(atRoot.getParent());
                Files.copy(zip.getPath(entry.getRealName()), atRoot);
            }
        }
    }

    private static void removeOldBuilds(Path root) throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            for (Path old : entries.filter(
                            entry -> entry.getFileName().toString().startsWith("start-"))
                    .sorted(Comparator.comparingLong(entry -> -entry.toFile().lastModified()))
                    .skip(BUILDS_KEPT - 1)
                    .filter(entry ->
                            entry.toFile().lastModified() < System.currentTimeMillis() - TimeUnit.MINUTES.toMillis(5))
                    .toList()) {
                try (FileChannel lock =
                        FileChannel.open(old.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    if (lock.tryLock() != null) {
                        FileSystemUtils.deleteRecursively(old);
                    }
                }
            }
        }
    }

    Path folder() {
        return folder;
    }

    Path jar() {
        return folder.resolve(JAR);
    }

    /** The names of the archive's classes, in the order in which they were first needed. The file may be missing. */
    Path classList() {
        return folder.resolve(ARCHIVE + LIST);
    }

    boolean hasArchive() {
        return Files.exists(folder.resolve(ARCHIVE));
    }

    /** The JVM's options to use the archive, or to write one if there is none yet. */
    List<String> archiveOptions() throws IOException {
        Path archive = folder.resolve(ARCHIVE);
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, "draft-*.jsa")) {
            for (Path draft : drafts) {
                // The archive of a start that failed would lack most classes.
                if (Files.notExists(archive) && Files.exists(Path.of(draft + READY)) && isWhole(draft)) {
                    if (Files.exists(Path.of(draft + LIST))) {
                        Files.move(Path.of(draft + LIST), classList(), StandardCopyOption.ATOMIC_MOVE);
                    }
                    Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
                }
                Files.deleteIfExists(draft);
                Files.deleteIfExists(Path.of(draft + LIST));
            }
        }
        return hasArchive()
                ? List.of("-XX:SharedArchiveFile=" + archive)
                : List.of("-XX:ArchiveClassesAtExit=" + ownDraft(), "-XX:DumpLoadedClassList=" + draftClassList());
    }

    private static boolean isWhole(Path draft) throws IOException {
        try (FileChannel file = FileChannel.open(draft)) {
            ByteBuffer start = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.nativeOrder());
            file.read(start, 0);
            file.force(true);
            return start.getInt(0) == ARCHIVE_MAGIC;
        }
    }

    /** The list that this JVM adds to as it loads classes, if it is making the archive. */
    Path draftClassList() {
        return Path.of(ownDraft() + LIST);
    }

    private Path ownDraft() {
        return folder.resolve("draft-" + ProcessHandle.current().pid() + ".jsa");
    }

    /** Keeps other builds from removing this one until the channel is closed. */
    FileChannel hold() throws IOException {
        FileChannel lock = FileChannel.open(folder.resolve(LOCK));
        lock.lock(0, 1, true);
        return lock;
    }

    /** Notes that this server's start went well, so that the archive which it writes is worth keeping. */
    void noteReady() throws IOException {
        Files.write(Path.of(ownDraft() + READY), new byte[0]);
    }
}
