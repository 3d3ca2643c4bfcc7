package io.windrow.engine.streams.align;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Finds tracks in the cache, or reads them from the table. A track does not depend on a rate, a latency or a pick. */
public final class Tracks {
    private final TableSnapshot table;
    private final CacheFolder cache;
    private final IdentityHashMap<Feed, String> keys = new IdentityHashMap<>();

    public Tracks(TableSnapshot table, List<Feed> feeds, CacheFolder cache) {
        this.table = table;
        this.cache = cache;
        feeds.forEach(feed -> keys.put(
                feed,
                "track-"
                        + Digest.of(
                                Track.FORMAT, table.identity(), feed.selection().identity(), feed.time()) + "-"));
    }

    /** Brings every source's track in some recordings into the cache, in one scan. */
    public void load(List<Recordings.Recorded> recordings, Progress progress) {
        Set<Feed> missing = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Recordings.Recorded> unread = new ArrayList<>();
        for (Recordings.Recorded recording : recordings) {
            List<Feed> lacking = keys.keySet().stream()
                    .filter(feed -> find(feed, recording) == null)
                    .toList();
            if (!lacking.isEmpty()) {
                missing.addAll(lacking);
                unread.add(recording);
            }
        }
        if (!unread.isEmpty()) {
            var unused = read(List.copyOf(missing), unread, progress);
        }
    }

    /** It is empty if the recording has no message for the source. */
    public Track of(Feed feed, Recordings.Recorded recording) {
        ByteBuffer found = find(feed, recording);
        return new Track(
                found != null ? found : read(List.of(feed), List.of(recording), Progress.NONE), feed.latency());
    }

    private @Nullable ByteBuffer find(Feed feed, Recordings.Recorded recording) {
        return recording.summary().decoded(feed.topic()).isEmpty()
                ? ByteBuffer.allocate(0)
                : cache.find(key(feed, recording));
    }

    private String key(Feed feed, Recordings.Recorded recording) {
        return keys.get(feed) + recording.firstRowId();
    }

    /** Gives the last track that it stored, since a full cache may drop it at once. */
    private ByteBuffer read(List<Feed> feeds, List<Recordings.Recorded> recordings, Progress progress) {
        Set<String> topics = feeds.stream().map(Feed::topic).collect(Collectors.toSet());
        ByteBuffer last = ByteBuffer.allocate(0);
        try (MessageCursor messages = new MessageCursor(table, recordings, topics, progress)) {
            for (boolean hasMore = messages.next(); hasMore; ) {
                Recordings.Recorded recording = messages.recording();
                List<Track.Builder> tracks = new ArrayList<>();
                try {
                    while (tracks.size() < feeds.size()) {
                        tracks.add(new Track.Builder(cache.scratchPath()));
                    }
                    for (;
                            hasMore && messages.recording().firstRowId() == recording.firstRowId();
                            hasMore = messages.next()) {
                        for (int i = 0; i < feeds.size(); i++) {
                            add(messages, feeds.get(i), tracks.get(i));
                        }
                    }
                    for (int i = 0; i < feeds.size(); i++) {
                        last = cache.getStreamed(key(feeds.get(i), recording), tracks.get(i)::writeTo);
                    }
                } finally {
                    IOUtils.close(tracks.toArray(Closeable[]::new));
                }
            }
        } catch (IOException e) {
            throw WindrowException.from(
                    e,
                    "reading the messages of table '%s'"
                            .formatted(table.source().table()));
        }
        return last;
    }

    private static void add(MessageCursor messages, Feed feed, Track.Builder track) throws IOException {
        Long time = feed.topic().equals(messages.topic()) ? messages.time(feed.time()) : null;
        byte[] value = time == null ? null : feed.valueAt(messages);
        if (time != null && value != null && !track.add(time, value)) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    "In %s, the values of topic '%s' come to more than 2 GiB. Choose fewer of its numbers, or split the recording."
                            .formatted(messages.recording().label(), feed.topic()));
        }
    }
}
