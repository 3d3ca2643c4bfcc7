package io.windrow.engine.export;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.Clip;
import io.windrow.engine.media.ClipFile;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.media.VideoEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One camera's videos in a LeRobot folder. Frames are copied where they can be, and else encoded again. */
final class CameraFiles implements AutoCloseable {
    static final int FILE_MEGABYTES = 200;

    /** The longest video file. LeRobot compares float32 times to within 0.1 ms, which fails a little beyond this. */
    private static final double MOST_SECONDS = 500;

    private static final int KEYFRAME_INTERVAL = 2;
    private static final long PIXEL_BYTES_AT_ONCE = 32 << 20;

    private final String camera;
    private final FrameSize size;
    private final double fps;
    private final FrameReader frames;
    private final Progress progress;
    private @Nullable ClipFile file;
    private @Nullable VideoCodec codec;
    private int number = -1;
    private boolean hasEncoded;

    /** The number of the file that holds an episode, and the episode's start and end in it, in seconds. */
    record Place(long file, double from, double to) {}

    CameraFiles(ColumnRead camera, double fps, FrameReader frames, Progress progress) {
        this.camera = camera.column().name();
        this.size = camera.frameSize();
        this.fps = fps;
        this.frames = frames;
        this.progress = progress;
    }

    String name() {
        return camera;
    }

    /** Adds an episode to the last video where its encoding allows, and else starts the next of {@code files}. */
    Place append(List<FrameRequest> episode, IntFunction<Path> files) throws IOException {
        Optional<Clip> copy = copyOf(episode);
        if (copy.isPresent()) {
            return add(copy.get(), episode.size(), files);
        }
        Path encoded = files.apply(0).resolveSibling("encoding.mp4");
        encode(episode, encoded);
        MediaSource video = MediaSource.of(encoded);
        Place place = add(Clip.whole(video, frames.examine(video)), episode.size(), files);
        Files.delete(encoded);
        return place;
    }

    /** Writes a video of just these frames. Its readers count from its first frame, so a copy must start at a keyframe. */
    void writeAlone(List<FrameRequest> episode, Path path) throws IOException {
        Optional<Clip> copy = copyOf(episode).filter(clip -> clip.frames() == episode.size());
        if (copy.isPresent()) {
            add(copy.get(), episode.size(), unused -> path);
            finish();
        } else {
            encode(episode, path);
        }
    }

    private Optional<Clip> copyOf(List<FrameRequest> episode) {
        return Clip.of(episode, frames).filter(clip -> clip.size().equals(size));
    }

    private Place add(Clip clip, int length, IntFunction<Path> files) throws IOException {
        if (file == null
                || !file.canTake(clip)
                || file.bytes() > FILE_MEGABYTES << 20
                || (double) (file.frames() + length) / fps > MOST_SECONDS) {
            finish();
            Path path = files.apply(++number);
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            file = new ClipFile(path, fps, clip);
        }
        codec = Objects.requireNonNullElse(codec, clip.codec());
        long first = file.add(clip);
        return new Place(number, (double) first / fps, (double) (first + length) / fps);
    }

    private void encode(List<FrameRequest> episode, Path path) throws IOException {
        if (!hasEncoded) {
            hasEncoded = true;
            progress.warn(
                    "VIDEO_ENCODED",
                    "Video of camera '%s' is encoded again, with some loss, where it is cropped, resized, turned upright, not frame after frame, in a codec that cannot be copied, or for v2.1 cut between keyframes."
                            .formatted(camera));
        }
        FrameRef first = episode.get(0).frame();
        boolean wasAv1 = !first.isStill() && frames.index(first.source()).codec() == VideoCodec.AV1;
        int atOnce = (int) Math.max(1, PIXEL_BYTES_AT_ONCE / size.rgbBytes());
        VideoCodec chosen = wasAv1 ? VideoCodec.AV1 : VideoCodec.H264;
        codec = Objects.requireNonNullElse(codec, chosen);
        Files.createDirectories(Objects.requireNonNull(path.getParent()));
        try (VideoEncoder encoder = new VideoEncoder(path, size, fps, chosen, KEYFRAME_INTERVAL)) {
            for (int from = 0; from < episode.size(); from += atOnce) {
                progress.checkCancelled();
                frames.inspect(episode.subList(from, Math.min(episode.size(), from + atOnce)), this::pixels)
                        .forEach(encoder::write);
            }
        }
    }

    private byte[] pixels(ByteBuffer rgb, FrameSize found) {
        ColumnRead.requireSize(camera, size, found);
        return Pictures.bytes(rgb, found);
    }

    /** The codec of the first episode's video. */
    Optional<VideoCodec> codec() {
        return Optional.ofNullable(codec);
    }

    boolean hasEncoded() {
        return hasEncoded;
    }

    LeRobotParts.Encoding encoding() {
        return new LeRobotParts.Encoding(codec, hasEncoded);
    }

    /** Notes how another process wrote the next episodes. */
    void include(LeRobotParts.@Nullable Encoding later) {
        if (later != null) {
            codec = codec == null ? later.codec() : codec;
            hasEncoded |= later.encodedAgain();
        }
    }

    void finish() {
        if (file != null) {
            file.finish();
        }
        close();
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
