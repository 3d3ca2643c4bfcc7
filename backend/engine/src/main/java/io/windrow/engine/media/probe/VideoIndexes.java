package io.windrow.engine.media.probe;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.IndexStore;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.VideoIndex;
import io.windrow.engine.value.Wording;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a video's index in memory, else in the store, else by probing it. */
public final class VideoIndexes {
    private static final Logger LOG = LoggerFactory.getLogger(VideoIndexes.class);

    private final Prober prober;
    private final IndexStore store;
    private final Cache<String, VideoIndex> cache = Caffeine.newBuilder()
            .maximumWeight(Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 8))
            .<String, VideoIndex>weigher((key, index) -> index.heapBytes())
            .build();

    public VideoIndexes(Prober prober, IndexStore store) {
        this.prober = prober;
        this.store = store;
    }

    public VideoIndex get(MediaSource video) {
        return cache.get(video.key(), key -> {
            VideoIndex stored = load(key);
            return stored != null ? stored : probe(video);
        });
    }

    /** The index of a frame's video, which must have that frame. */
    public VideoIndex holding(FrameRef frame) {
        VideoIndex index = get(frame.source());
        if (frame.ordinal() < 0 || frame.ordinal() >= index.frameCount()) {
            throw new WindrowException(
                    ErrorCode.INVALID_MEDIA,
                    "A row asks for frame %d of video '%s', which has %s. Correct the row, or filter it out."
                            .formatted(
                                    frame.ordinal(),
                                    frame.source().name(),
                                    Wording.count(index.frameCount(), "frame")));
        }
        return index;
    }

    private VideoIndex probe(MediaSource video) {
        byte[] bytes = prober.probe(video, false);
        try {
            store.save(video.key(), bytes);
        } catch (RuntimeException e) {
            LOG.warn("The index of video '{}' was not saved", video.name(), e);
        }
        return Objects.requireNonNull(VideoIndex.fromBytes(bytes));
    }

    private @Nullable VideoIndex load(String key) {
        try {
            byte[] bytes = store.load(key);
            return bytes == null ? null : VideoIndex.fromBytes(bytes);
        } catch (RuntimeException e) {
            LOG.warn("The stored index of video '{}' cannot be read", key, e);
            return null;
        }
    }
}
