package io.windrow.engine.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.storage.LinkedFile;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;

/**
 * Videos that stay where they were recorded. A {@code VIDEO} column then stores a few bytes that name the file, in place
 * of the video. Whoever can write a table can write such bytes, so a link is followed only where imports may read.
 *
 * @param isAllowed whether a path or an {@code s3://} URL is below an import root
 * @param options Paimon's, such as {@code s3.endpoint}
 */
public record VideoLinks(Predicate<String> isAllowed, Map<String, String> options) {
    /** No link is longer, so a longer video need not be read to tell. */
    static final int MOST_BYTES = 1 << 13;

    static final String MARK = "windrow:link\n";

    /** What follows the mark, as JSON. {@code trailer} has bytes that count as the video's last, in hexadecimal. */
    record Stored(String location, long bytes, String stamp, String trailer) {}

    /** A video as it is now. */
    public LinkedVideo to(String location) throws IOException {
        requireAllowed(location);
        return new LinkedVideo(this, LinkedFile.at(location, options), new byte[0]);
    }

    /** Empty unless these bytes of a {@code VIDEO} column are a link. */
    Optional<LinkedVideo> in(byte[] payload) {
        return Optional.of(new String(payload, UTF_8))
                .filter(text -> text.startsWith(MARK))
                .map(text -> JsonMapper.shared().readValue(text.substring(MARK.length()), Stored.class))
                .map(link -> new LinkedVideo(
                        this,
                        new LinkedFile(link.location(), link.bytes(), link.stamp()),
                        HexFormat.of().parseHex(link.trailer())));
    }

    void requireAllowed(String location) {
        if (!isAllowed.test(location)) {
            throw new WindrowException(
                    ErrorCode.SOURCE_CHANGED,
                    "The linked video '%s' is not below an import root. Add its folder to windrow.import-roots."
                            .formatted(location));
        }
    }

    @Override
    public String toString() {
        // The options hold secrets.
        return "VideoLinks";
    }
}
