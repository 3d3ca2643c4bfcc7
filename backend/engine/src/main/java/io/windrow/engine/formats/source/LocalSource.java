package io.windrow.engine.formats.source;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file or folder on the server. Each file is checked against the import roots when it is read. */
final class LocalSource implements Source {
    private final String name;
    private final ImportRoots roots;
    private final Progress progress;
    private final Path location;
    private final boolean isFolder;
    private final boolean isLasting;
    private @Nullable List<SourceFile> files;

    LocalSource(String name, Path location, ImportRoots roots, boolean isLasting, Progress progress) {
        this.isLasting = isLasting;
        this.name = name;
        this.roots = roots;
        this.progress = progress;
        this.location = location;
        this.isFolder = Files.isDirectory(location);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public synchronized List<SourceFile> files() throws IOException {
        if (files == null) {
            files = isFolder
                    ? walk()
                    : List.of(new SourceFile(location.getFileName().toString(), Files.size(location)));
        }
        return files;
    }

    @Override
    public boolean exists(String path) {
        return regularFile(path) != null;
    }

    @Override
    public Path fetch(String path) throws IOException {
        Path file = regularFile(path);
        if (file == null) {
            throw Source.invalid("'%s' has no file '%s'. Restore it and import again.".formatted(name, path));
        }
        try {
            LfsPointer.refuse(file, path);
        } catch (AccessDeniedException e) {
            throw unreadable(path);
        }
        return file;
    }

    @Override
    public Optional<String> lastingLocation(String path) throws IOException {
        return isLasting ? Optional.of(fetch(path).toString()) : Optional.empty();
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public void close() {}

    private @Nullable Path regularFile(String path) {
        if (!isFolder && !path.equals(location.getFileName().toString())) {
            return null;
        }
        try {
            Path real = roots.resolve(isFolder ? location.resolve(path) : location, path);
            return real != null && Files.isRegularFile(real) ? real : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private List<SourceFile> walk() throws IOException {
        List<SourceFile> found = new ArrayList<>();
        Files.walkFileTree(
                location, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                        progress.checkCancelled();
                        if (isHidden(folder)) {
                            return FileVisitResult.SKIP_SUBTREE;
                        }
                        var unused = roots.resolve(folder, relative(folder));
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        // A broken link is listed, so that reading it fails by name instead of rows going missing.
                        if (!isHidden(file) && !attributes.isOther()) {
                            found.add(new SourceFile(relative(file), attributes.size()));
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                        if (isHidden(file) || failure instanceof FileSystemLoopException) {
                            return FileVisitResult.CONTINUE;
                        }
                        if (failure instanceof AccessDeniedException) {
                            throw unreadable(file.toString());
                        }
                        throw failure;
                    }
                });
        return found.stream().sorted().toList();
    }

    private boolean isHidden(Path path) {
        return !path.equals(location) && Source.isHidden(path.getFileName().toString());
    }

    private String relative(Path path) {
        return path.equals(location)
                ? name
                : path.subpath(location.getNameCount(), path.getNameCount()).toString();
    }

    private static WindrowException unreadable(String path) {
        return Source.invalid("The server may not read '%s'. Give its user permission.".formatted(path));
    }
}
