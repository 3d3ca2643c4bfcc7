package io.windrow.server.imports;

import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.S3Roots;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.settings.WindrowSettings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists what lies below the import roots. */
@Component
class FolderBrowser {
    private final ImportRoots roots;
    private final S3Roots buckets;

    record FolderListing(
            @Schema(description = "Null in the list of import roots") @Nullable
            String path,

            @Schema(description = "Null where the way up leads to the list of import roots") @Nullable
            String parent,

            List<FolderEntry> items,
            @Nullable String next) {}

    record FolderEntry(
            String name,

            @Schema(description = "Serves as an import's source, or for a folder as the path to browse")
            String path,

            EntryKind kind,
            @Schema(description = "A file's size") @Nullable Long bytes) {}

    enum EntryKind {
        FILE,
        FOLDER,
        LEROBOT
    }

    FolderBrowser(WindrowSettings settings) {
        this.roots = new ImportRoots(settings.importRoots());
        this.buckets = settings.s3Roots();
    }

    FolderListing list(String path, Paging paging) throws IOException {
        if (path.isEmpty()) {
            List<FolderEntry> entries = Stream.concat(
                            roots.roots().stream().filter(Files::exists).map(root -> entry(root.toString(), root)),
                            buckets.prefixes().stream()
                                    .map(root -> new FolderEntry(root, root, EntryKind.FOLDER, null)))
                    .toList();
            return page(null, null, entries, paging);
        }
        if (path.startsWith(S3Roots.SCHEME)) {
            return listS3(path.replaceFirst("/$", ""), paging);
        }
        Path folder = roots.locate(path).toRealPath();
        if (!Files.isDirectory(folder)) {
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE, "'%s' is a file. Browse the folder that holds it.".formatted(path));
        }
        List<FolderEntry> entries;
        try {
            entries = roots.entries(folder).stream()
                    .map(entry -> entry(entry.getFileName().toString(), entry))
                    .sorted(Comparator.comparing(entry -> entry.kind() == EntryKind.FILE))
                    .toList();
        } catch (AccessDeniedException e) {
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "The server may not read '%s'. Give its user permission.".formatted(path),
                    e);
        }
        Path parent = folder.getParent();
        return page(
                folder.toString(),
                parent != null && roots.contains(parent) ? parent.toString() : null,
                entries,
                paging);
    }

    /** A folder in S3 is not checked for being a LeRobot dataset, since that would take a request for each. */
    private FolderListing listS3(String location, Paging paging) throws IOException {
        FileTree folder = buckets.folder(location);
        List<FolderEntry> entries = Stream.concat(
                        folder.folders().stream()
                                .map(name -> new FolderEntry(name, location + "/" + name, EntryKind.FOLDER, null)),
                        folder.ownFiles().stream()
                                .map(file -> new FolderEntry(
                                        file.path(), location + "/" + file.path(), EntryKind.FILE, file.bytes())))
                .filter(entry -> !entry.name().startsWith("."))
                .toList();
        String parent = location.substring(0, location.lastIndexOf('/'));
        return page(location, buckets.contains(parent) ? parent : null, entries, paging);
    }

    private static FolderListing page(
            @Nullable String path, @Nullable String parent, List<FolderEntry> entries, Paging paging) {
        long after = paging.afterNumber(-1);
        List<Integer> positions = IntStream.range(0, entries.size())
                .filter(position -> position > after)
                .limit(paging.fetchSize())
                .boxed()
                .toList();
        Page<FolderEntry> page = paging.page(positions, position -> position).map(entries::get);
        return new FolderListing(path, parent, page.items(), page.next());
    }

    private static FolderEntry entry(String name, Path path) {
        if (!Files.isDirectory(path)) {
            return new FolderEntry(
                    name, path.toString(), EntryKind.FILE, path.toFile().length());
        }
        boolean lerobot = Files.isRegularFile(path.resolve("meta/info.json"));
        return new FolderEntry(name, path.toString(), lerobot ? EntryKind.LEROBOT : EntryKind.FOLDER, null);
    }
}
