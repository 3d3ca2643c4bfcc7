package io.windrow.engine.table.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record LocalTree(Path folder) implements FileTree {
    @Override
    public FileTree below(String path) {
        return new LocalTree(folder.resolve(path));
    }

    @Override
    public Optional<Path> local() {
        return Optional.of(folder);
    }

    @Override
    public List<Entry> files() throws IOException {
        return list(Integer.MAX_VALUE);
    }

    @Override
    public List<Entry> ownFiles() throws IOException {
        return list(1);
    }

    private List<Entry> list(int depth) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        List<Entry> found = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(), depth, new Tolerant() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() || Files.isRegularFile(file)) {
                    found.add(entry(file));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }

    private Entry entry(Path file) {
        return new Entry(
                folder.relativize(file).toString().replace('\\', '/'),
                file.toFile().length(),
                Instant.ofEpochMilli(file.toFile().lastModified()));
    }

    @Override
    public List<String> folders() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(Files::isDirectory)
                    .map(inner -> String.valueOf(inner.getFileName()))
                    .toList();
        }
    }

    @Override
    public Optional<Entry> file(String path) {
        try {
            return Optional.of(folder.resolve(path))
                    .filter(Files::isRegularFile)
                    .map(this::entry);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isAbsent() {
        return !Files.isDirectory(folder);
    }

    @Override
    public InputStream open(String path) throws IOException {
        return Files.newInputStream(folder.resolve(path));
    }

    @Override
    public void take(Path file, String path) throws IOException {
        Path target = folder.resolve(path);
        Path parent = Files.createDirectories(Objects.requireNonNull(target.getParent()));
        try {
            place(file, target);
        } catch (AtomicMoveNotSupportedException onAnotherDisk) {
            Path copy = parent.resolve("." + UUID.randomUUID());
            try {
                place(Files.copy(file, copy), target);
            } finally {
                Files.deleteIfExists(copy);
            }
            Files.delete(file);
        }
    }

    private static void place(Path file, Path target) throws IOException {
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Links are not followed. Another thread may be deleting the same files. */
    @Override
    public void delete() throws IOException {
        Files.walkFileTree(folder, new Tolerant() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Files.deleteIfExists(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path emptied, @Nullable IOException failure) throws IOException {
                Files.deleteIfExists(emptied);
                return FileVisitResult.CONTINUE;
            }
        });
    }

    @Override
    public String toString() {
        return folder.toString();
    }

    /** Passes over a file that is deleted between being listed and being visited. */
    private static class Tolerant extends SimpleFileVisitor<Path> {
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            return failure instanceof NoSuchFileException
                    ? FileVisitResult.CONTINUE
                    : super.visitFileFailed(file, failure);
        }
    }
}
