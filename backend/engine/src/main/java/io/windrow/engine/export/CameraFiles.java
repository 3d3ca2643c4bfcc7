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
import org.jspecify.annotations.Nullable;

/** One camera's videos in a LeRobot folder. Episodes share a file where their encoding allows. */
final class CameraFiles implements AutoCloseable {
    static final int FILE_MEGABYTES = 200;

    /** The longest video file. LeRobot compares float32 times to within 0.1 ms, which fails a little beyond this. */
    private static final double MOST_SECONDS = 500;

    private static final int KEYFRAME_INTERVAL = 2;
    private static final long PIXEL_BYTES_AT_ONCE = 32 << 20;

    private final String camera;
    private final FrameSize size;
    private final Path folder;
    private final double fps;
    private final FrameReader frames;
    private final Progress progress;
    private @Nullable ClipFile file;
    private @Nullable VideoCodec codec;
    private int number = -1;
    private boolean hasEncoded;

    /** The number of the file that holds an episode, and the episode's start and end in it, in seconds. */
    record Place(int file, double from, double to) {}

    CameraFiles(ColumnRead camera, Path root, double fps, FrameReader frames, Progress progress) {
        this.camera = camera.column().name();
        this.size = camera.frameSize();
        this.folder = root.resolve("videos").resolve(this.camera);
        this.fps = fps;
        this.frames = frames;
        this.progress = progress;
    }

    Place add(List<FrameRequest> episode) throws IOException {
        Optional<Clip> copy =
                Clip.of(episode, frames).filter(clip -> clip.size().equals(size));
        if (copy.isPresent()) {
            return add(copy.get(), episode.size());
        }
        Path encoded = Files.createDirectories(folder).resolve("encoding.mp4");
        encode(episode, encoded);
        MediaSource video = MediaSource.of(encoded);
        Place place = add(Clip.whole(video, frames.examine(video)), episode.size());
        Files.delete(encoded);
        return place;
    }

    private Place add(Clip clip, int length) throws IOException {
        if (file == null
                || !file.canTake(clip)
                || file.bytes() > FILE_MEGABYTES << 20
                || (double) (file.frames() + length) / fps > MOST_SECONDS) {
            finish();
            Path path = folder.resolve(LeRobotExport.numbered(++number, ".mp4"));
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            file = new ClipFile(path, fps, clip);
        }
        codec = Objects.requireNonNullElse(codec, clip.codec());
        long first = file.add(clip);
        return new Place(number, (double) first / fps, (double) (first + length) / fps);
    }

    private void encode(List<FrameRequest> episode, Path path) {
        if (!hasEncoded) {
            hasEncoded = true;
            progress.warn(
                    "VIDEO_ENCODED",
                    "Video of camera '%s' is encoded again, with some loss, where it is cropped, resized, turned upright, not frame after frame, or in a codec that cannot be copied."
                            .formatted(camera));
        }
        FrameRef first = episode.get(0).frame();
        boolean wasAv1 = !first.isStill() && frames.index(first.source()).codec() == VideoCodec.AV1;
        int atOnce = (int) Math.max(1, PIXEL_BYTES_AT_ONCE / size.rgbBytes());
        try (VideoEncoder encoder =
                new VideoEncoder(path, size, fps, wasAv1 ? VideoCodec.AV1 : VideoCodec.H264, KEYFRAME_INTERVAL)) {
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
