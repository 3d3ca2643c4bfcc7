package io.windrow.spark;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.S3Roots;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.media.Dav1d;
import io.windrow.engine.media.FrameCache;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.storage.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** The arguments and the {@code spark.windrow.*} settings of a job, and what every command makes of them. */
record JobSettings(Map<String, String> values, Path scratch) {
    private static final String CATALOG = "catalog.";
    private static final long CACHE_BYTES = 20L << 30;

    String get(String name) {
        return Objects.requireNonNull(values.get(name), name);
    }

    <T> T read(String name, Function<String, T> parser, String fix) {
        try {
            return parser.apply(get(name));
        } catch (JacksonException e) {
            throw new WindrowException(
                    ErrorCode.MALFORMED_REQUEST,
                    "The %s is not valid: %s. %s".formatted(name, e.getOriginalMessage(), fix));
        }
    }

    Map<String, String> catalog() {
        Map<String, String> catalog = new HashMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(CATALOG)) {
                catalog.put(key.substring(CATALOG.length()), value);
            }
        });
        return catalog;
    }

    /** Links to videos are followed only below the roots that the job names, as on the server. */
    Warehouse warehouse() {
        if (catalog().isEmpty()) {
            throw new WindrowException(
                    ErrorCode.INVALID_REQUEST,
                    "No catalog is named. Pass the server's, as in --conf spark.windrow.catalog.warehouse=LOCATION.");
        }
        return new Warehouse(catalog(), folders(roots()).orIn(buckets(roots())));
    }

    /** Whoever submits a job may read what it names. */
    Sources sources(String source) throws IOException {
        List<String> roots = Stream.concat(
                        roots().stream(),
                        Stream.of(source).filter(each -> Sources.isLocal(each) || each.startsWith(S3Roots.SCHEME)))
                .toList();
        return new Sources(
                folders(roots),
                buckets(roots),
                scratch.resolve("downloads"),
                FileTree.of(scratch.resolve("uploads")),
                HubSettings.fromEnvironment(System.getenv()));
    }

    private List<String> roots() {
        return Stream.of(values.getOrDefault("import-roots", "").split(",", -1))
                .filter(root -> !root.isBlank())
                .toList();
    }

    private static ImportRoots folders(List<String> roots) {
        return new ImportRoots(roots.stream()
                .filter(root -> !root.startsWith(S3Roots.SCHEME))
                .map(Path::of)
                .toList());
    }

    private S3Roots buckets(List<String> roots) {
        return new S3Roots(
                roots.stream().filter(root -> root.startsWith(S3Roots.SCHEME)).toList(), catalog());
    }

    CacheFolder openCache() {
        return new CacheFolder(scratch.resolve("cache"), CACHE_BYTES);
    }

    FrameReader openFrames(CacheFolder cache) {
        return new FrameReader(
                Runtime.getRuntime().availableProcessors(),
                cache,
                new FrameCache(scratch.resolve("frames"), 0),
                Dav1d.find());
    }
}
