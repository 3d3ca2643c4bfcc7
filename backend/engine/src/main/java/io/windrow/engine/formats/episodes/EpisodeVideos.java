package io.windrow.engine.formats.episodes;

import io.windrow.engine.cache.ScratchFolder;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.VideoEncoder;
import io.windrow.engine.table.VideoFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.data.Blob;
import org.jspecify.annotations.Nullable;

/** Encodes one episode's arrays of pictures as a video for each camera, in temporary files. */
final class EpisodeVideos implements Closeable {
    /** As in LeRobot. A shuffled read then decodes few frames that it does not need. */
    private static final int KEYFRAME_INTERVAL = 2;

    /** Rows name their frames by number, so the rate matters only to a program that plays the file. */
    private static final double RATE_IF_UNKNOWN = 30;

    private final EpisodeOptions.Video settings;
    private final double fps;
    private final ScratchFolder scratch = new ScratchFolder();
    private final Path folder = scratch.folder();
    private final Map<Integer, VideoEncoder> encoders = new HashMap<>();
    private final Map<Integer, VideoFile> files = new HashMap<>();

    EpisodeVideos(EpisodeOptions.Video settings, @Nullable Double fps) throws IOException {
        this.settings = settings;
        this.fps = Objects.requireNonNullElse(fps, RATE_IF_UNKNOWN);
    }

    /** Adds the next frame of a camera. Its cell can be made only once the video is whole. */
    @Nullable
    Blob add(int feature, long unusedStep, byte[] rgb, FrameSize size) {
        if (!VideoEncoder.canEncode(size)) {
            throw Options.invalid(
                    EpisodeOptions.VIDEO.name(),
                    "cannot store pictures of %s, since a video's sides must be even and at least 16. Leave it out."
                            .formatted(size));
        }
        encoders.computeIfAbsent(
                        feature,
                        unused -> new VideoEncoder(
                                path(feature), size, fps, settings.codec(), KEYFRAME_INTERVAL, settings.quality()))
                .write(rgb);
        return null;
    }

    Blob frame(int feature, long step, byte[] unusedRgb, FrameSize unusedSize) throws IOException {
        if (!files.containsKey(feature)) {
            Objects.requireNonNull(encoders.get(feature)).close();
            files.put(feature, new VideoFile(path(feature)));
        }
        return files.get(feature).frame(Math.toIntExact(step));
    }

    private Path path(int feature) {
        return folder.resolve(feature + ".mp4");
    }

    @Override
    public void close() throws IOException {
        try {
            encoders.values().forEach(VideoEncoder::close);
        } finally {
            scratch.close();
        }
    }
}
