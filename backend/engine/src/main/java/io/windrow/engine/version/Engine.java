package io.windrow.engine.version;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.batch.SamplePreview;
import io.windrow.engine.browse.RowPictures;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.cache.SingleFlight;
import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.quality.QualityPass;
import io.windrow.engine.search.Search;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.tokens.Tokenizers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/** Builds the parts of the read path, and opens versions. A process has one. Other classes are handed the part that they use, not the engine. */
public final class Engine implements AutoCloseable {
    private static final int MAX_OPEN_VERSIONS = 256;

    private final Kinds kinds;
    private final ExecutorService readThreads;
    private final ColumnCache columns;
    private final BatchWriter writer;
    private final SamplePreview preview;
    private final ReadAhead readAhead;
    private final Statistics statistics;
    private final QualityPass quality;
    private final Search search;
    private final RowPictures pictures;
    private final SingleFlight opening = new SingleFlight();
    private final Cache<String, Samples> open = Caffeine.newBuilder()
            .maximumSize(MAX_OPEN_VERSIONS)
            .expireAfterAccess(Duration.ofMinutes(30))
            .softValues()
            .build();

    /** Finds the manifests of pinned versions, for those that are made of others. */
    public interface Manifests {
        Optional<Manifest> find(String id);
    }

    public Engine(
            Warehouse warehouse, CacheFolder cache, FrameReader frames, EngineSettings settings, Manifests manifests) {
        this(warehouse, cache, frames, settings, manifests, new Tokenizers(SpecFiles.NONE));
    }

    public Engine(
            Warehouse warehouse,
            CacheFolder cache,
            FrameReader frames,
            EngineSettings settings,
            Manifests manifests,
            Tokenizers tokenizers) {
        this(warehouse, cache, frames, settings, manifests, tokenizers, List.of());
    }

    /** @param moreKinds those that a program registers beside the built-in ones */
    public Engine(
            Warehouse warehouse,
            CacheFolder cache,
            FrameReader frames,
            EngineSettings settings,
            Manifests manifests,
            Tokenizers tokenizers,
            List<Kinds.Registration> moreKinds) {
        this.readThreads = Executors.newFixedThreadPool(settings.readThreads(), new DaemonThreads("windrow-read"));
        this.columns = new ColumnCache(cache, readThreads);
        this.kinds = new Kinds(
                moreKinds,
                new Kinds.Parts(cache, columns, frames, tokenizers, pinnedVersions(manifests), settings),
                new Snapshots(warehouse));
        this.writer =
                new BatchWriter(columns, frames, readThreads, settings.bytesInFlight(), settings.maxResponseBytes());
        this.preview = new SamplePreview(columns, frames);
        this.readAhead = new ReadAhead(frames, writer);
        this.statistics = new Statistics(columns, cache, frames, Statistics.EXACT_ROWS);
        this.quality = new QualityPass(columns, frames);
        this.search = new Search(columns, cache, frames);
        this.pictures = new RowPictures(columns, frames);
    }

    private PinnedVersions pinnedVersions(Manifests manifests) {
        return new PinnedVersions() {
            @Override
            public Optional<Pinned> open(String id) {
                return manifests
                        .find(id)
                        .map(manifest -> Engine.this.open(manifest).asPart(kinds.capabilities(manifest)));
            }

            @Override
            public Optional<Facts> facts(String id) {
                return manifests.find(id).map(Manifest::learnt);
            }

            @Override
            public Set<Capability> capabilities(String id) {
                return manifests.find(id).map(kinds::capabilities).orElse(Set.of());
            }
        };
    }

    public Kinds kinds() {
        return kinds;
    }

    /** Short for {@link Kinds#draft(String, JsonNode)}. */
    public Draft draft(String kind, JsonNode spec) {
        return kinds.draft(kind, spec);
    }

    /** Short for {@link Kinds#draft(String, JsonNode, List)}. */
    public Draft draft(String kind, JsonNode spec, List<SnapshotRef> sources) {
        return kinds.draft(kind, spec, sources);
    }

    /** Opens a version, rebuilding its index if the cache has lost it. */
    public Samples open(Manifest manifest) {
        // Two versions can have one fingerprint and still read through different tags, so the key has both.
        String key = manifest.fingerprint()
                + manifest.sources().stream().map(SnapshotRef::tag).toList();
        Samples ready = open.getIfPresent(key);
        return ready != null ? ready : opening.run(key, () -> reopen(key, manifest));
    }

    private Samples reopen(String key, Manifest manifest) {
        Samples samples = open.getIfPresent(key);
        if (samples == null) {
            samples = kinds.draft(manifest).reopen(manifest);
            open.put(key, samples);
        }
        return samples;
    }

    public BatchWriter writer() {
        return writer;
    }

    public SamplePreview preview() {
        return preview;
    }

    public ReadAhead readAhead() {
        return readAhead;
    }

    public Statistics statistics() {
        return statistics;
    }

    public QualityPass quality() {
        return quality;
    }

    public Search search() {
        return search;
    }

    public RowPictures pictures() {
        return pictures;
    }

    public ColumnCache columns() {
        return columns;
    }

    @Override
    public void close() {
        readAhead.close();
        readThreads.shutdownNow();
    }
}
