package io.windrow.engine.formats.lerobot.video;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.UprightMark;
import io.windrow.engine.table.LinkedVideo;
import io.windrow.engine.table.VideoFile;
import io.windrow.engine.table.VideoLinks;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** How an import reads a recording's videos, and what it stores of them. */
public interface VideoSupply {
    MediaSource open(String path) throws IOException;

    /** With {@code needsMark}, the video is stored with an {@link UprightMark}. */
    VideoFile stored(String path, boolean needsMark) throws IOException;

    /** Copies each video into the table. */
    record Copying(Source source) implements VideoSupply {
        @Override
        public MediaSource open(String path) throws IOException {
            return MediaSource.of(source.fetch(path));
        }

        @Override
        public VideoFile stored(String path, boolean needsMark) throws IOException {
            return new VideoFile(source.fetch(path), needsMark ? UprightMark.after(open(path)) : new byte[0]);
        }
    }

    /** Leaves each video where it is, and stores a link to the state in which it was examined. */
    final class Linking implements VideoSupply {
        private final Source source;
        private final VideoLinks links;
        private final Map<String, LinkedVideo> examined = new HashMap<>();

        public Linking(Source source, VideoLinks links) {
            this.source = source;
            this.links = links;
        }

        @Override
        public LinkedVideo open(String path) throws IOException {
            if (!examined.containsKey(path)) {
                examined.put(path, links.to(source.lastingLocation(path).orElseThrow()));
            }
            return Objects.requireNonNull(examined.get(path));
        }

        @Override
        public VideoFile stored(String path, boolean needsMark) throws IOException {
            return open(path).asLink(needsMark ? UprightMark.after(open(path)) : new byte[0]);
        }
    }
}
