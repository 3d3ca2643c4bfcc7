package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.job.Progress;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Goes through the episodes of a source once, in order. */
public interface EpisodeCursor extends Closeable {
    /**
     * The next episode, or null at the end.
     *
     * @throws Damage if an episode or a file cannot be read. The next call goes on after it.
     */
    @Nullable
    Episode next() throws IOException;

    /** Reports how much of the source has been passed. */
    void report(Progress progress);
}
