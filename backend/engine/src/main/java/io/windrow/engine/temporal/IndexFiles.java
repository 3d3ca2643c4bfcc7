package io.windrow.engine.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.temporal.arrays.ExternalSort;
import io.windrow.engine.temporal.arrays.Scratch;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.value.Digest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Stores the arrays of an index in the cache folder. A file is either complete or absent, and its content depends only
 * on the index's description, so an interrupted build leaves nothing wrong behind.
 */
record IndexFiles(CacheFolder cache, boolean mayBuild, int shards, Progress progress) {
    /** Part of every cache key. Raise it when an array's layout changes. */
    private static final int FORMAT = 1;

    /** Makes the arrays, in order. */
    interface Builder {
        List<ByteBuffer> build(Scratch scratch, ExternalSort sort) throws IOException;
    }

    IndexFiles building() {
        return new IndexFiles(cache, true, shards, progress);
    }

    /**
     * Finds an index's arrays in the cache, or builds them.
     *
     * @param thing what an error calls the index
     * @param description everything that the arrays depend on, which becomes their cache key
     */
    List<ByteBuffer> open(String thing, String description, int arrays, Builder builder) {
        String key = "temporal-" + Digest.of(FORMAT, description) + "-";
        List<ByteBuffer> found = IntStream.range(0, arrays)
                .mapToObj(i -> cache.find(key + i))
                .filter(Objects::nonNull)
                .toList();
        ByteBuffer manifest = cache.find(key + "manifest");
        if (manifest != null && !manifest.equals(UTF_8.encode(description))) {
            throw Fault.INDEX_MISMATCH.inData(
                    "/spec/index",
                    "The cached index of %s was built from other data than its name says. Delete the server's cache folder."
                            .formatted(thing));
        }
        if (manifest != null && found.size() == arrays) {
            return found;
        }
        if (!mayBuild) {
            throw Fault.INDEX_MISSING.inData(
                    "/spec/index/build",
                    "There is no index of %s, and index.build is never. Pin once with if_missing.".formatted(thing));
        }
        try (Scratch scratch = new Scratch(cache)) {
            List<ByteBuffer> built = builder.build(scratch, new ExternalSort(scratch, shards, progress));
            List<ByteBuffer> stored = IntStream.range(0, arrays)
                    .mapToObj(i -> store(key + i, built.get(i)))
                    .toList();
            store(key + "manifest", UTF_8.encode(description));
            return stored;
        } catch (IOException e) {
            throw WindrowException.from(e, "indexing " + thing);
        }
    }

    private ByteBuffer store(String key, ByteBuffer content) {
        progress.checkCancelled();
        return cache.getStreamed(key, out -> Channels.newChannel(out).write(content.duplicate()));
    }
}
