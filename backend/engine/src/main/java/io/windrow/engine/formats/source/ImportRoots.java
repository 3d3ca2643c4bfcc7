package io.windrow.engine.formats.source;

import io.windrow.engine.error.WindrowException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folders that imports may read. A path counts as below one only with its links resolved. */
public final class ImportRoots {
    private final List<Path> roots;

    public ImportRoots(List<Path> roots) {
        this.roots =
                roots.stream().map(root -> root.toAbsolutePath().normalize()).toList();
    }

    public List<Path> roots() {
        return roots;
    }

    /** Tells whether a linked video's location is below these roots or those buckets. A file that is gone may be. */
    public Predicate<String> orIn(S3Roots buckets) {
        return location -> location.startsWith(S3Roots.SCHEME)
                ? buckets.contains(location) && Sources.isPlainPath(location.substring(S3Roots.SCHEME.length()))
                : isAllowed(nearestExisting(Path.of(location)))
                        || isBelowAbsentRoot(Path.of(location).normalize());
    }

    /** As when a disk is not mounted. The link's error then says that its file is gone. */
    private boolean isBelowAbsentRoot(Path path) {
        return roots.stream().anyMatch(root -> path.startsWith(root) && Files.notExists(root)) && Files.notExists(path);
    }

    /** Whether the path exists and may be read. */
    public boolean contains(Path path) {
        return isAllowed(realPath(path));
    }

    /**
     * Finds the path that a user typed, and refuses one outside the roots. A relative path is tried in each root, then
     * in the working folder.
     */
    public Path locate(String text) {
        Path given;
        try {
            given = Path.of(text);
        } catch (InvalidPathException e) {
            throw Source.invalid("'%s' is not a path: %s. Name a file or folder.".formatted(text, e.getReason()));
        }
        List<Path> candidates = Stream.concat(
                        roots.stream().map(root -> root.resolve(given)), Stream.of(given.toAbsolutePath()))
                .toList();
        for (Path candidate : candidates) {
            if (contains(candidate)) {
                return candidate;
            }
        }
        // What lies outside gets one answer, whether it exists or not.
        Path first = candidates.get(0);
        if (isAllowed(nearestExisting(first))) {
            throw Source.invalid("'%s' does not exist on the server. Check the path.".formatted(text));
        }
        throw outside(text);
    }

    /**
     * The entries of a folder from {@link #locate}, in natural order, without hidden ones and links that leave the
     * roots.
     */
    public List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
            for (Path entry : all) {
                if (!entry.getFileName().toString().startsWith(".") && contains(entry)) {
                    entries.add(entry);
                }
            }
        }
        entries.sort(Comparator.comparing(Path::toString, NaturalOrder::compare));
        return entries;
    }

    /** The path with its links resolved, or null if nothing is there. Refuses one that leads outside. */
    @Nullable
    Path resolve(Path path, String name) {
        Path real = realPath(path);
        if (!isAllowed(real == null ? nearestExisting(path) : real)) {
            throw outside(name);
        }
        return real;
    }

    private boolean isAllowed(@Nullable Path real) {
        return real != null
                && roots.stream().map(ImportRoots::realPath).anyMatch(root -> root != null && real.startsWith(root));
    }

    private static @Nullable Path nearestExisting(Path path) {
        for (Path ancestor = path; ancestor != null; ancestor = ancestor.getParent()) {
            Path real = realPath(ancestor);
            if (real != null) {
                return real;
            }
        }
        return null;
    }

    private static @Nullable Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return null;
        }
    }

    private WindrowException outside(String name) {
        return Source.invalid(("'%s' is not below an import root %s, once links are resolved. Move it there, or add its"
                        + " folder to windrow.import-roots.")
                .formatted(name, roots));
    }
}
