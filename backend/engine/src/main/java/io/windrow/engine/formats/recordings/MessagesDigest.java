package io.windrow.engine.formats.recordings;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.order.Permutation;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.streams.catalog.TopicSummary;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * Tells one recording from another by its messages, whatever its name and its compression.
 * Every byte of an import passes through it, so it uses a checksum that a processor computes in hardware. Tables store
 * the result, so it never changes.
 */
final class MessagesDigest {
    private final CRC32C checksum = new CRC32C();
    private long opening;
    private long sum;
    private boolean isEmpty = true;

    /** Ends the reading of a file at its first message. */
    private static final class Found extends RuntimeException {
        private static final long serialVersionUID = 1;

        Found() {
            super(null, null, false, false);
        }
    }

    /** The digest of a recording's first message. */
    static OptionalLong opening(RecordingFiles recording, Source source) throws IOException {
        MessagesDigest digest = new MessagesDigest();
        try {
            recording.read(source, (channel, logTime, message) -> {
                digest.add(channel.topic(), logTime, message);
                throw new Found();
            });
            return OptionalLong.empty();
        } catch (Found e) {
            return OptionalLong.of(digest.opening);
        }
    }

    void add(String topic, long logTime, byte[] message) {
        checksum.reset();
        checksum.update(message);
        long own = Permutation.key(
                Permutation.key(topic.hashCode(), logTime), (checksum.getValue() << Integer.SIZE) | message.length);
        opening = isEmpty ? own : opening;
        isEmpty = false;
        sum += own;
    }

    RecordingSummary summary(String name, List<TopicSummary> topics) {
        return new RecordingSummary(name, opening, sum, topics);
    }
}
