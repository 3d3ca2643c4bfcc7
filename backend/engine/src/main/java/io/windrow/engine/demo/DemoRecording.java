package io.windrow.engine.demo;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.media.VideoEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simulates an arm that puts things into a bin, and records it with two cameras as a LeRobot dataset and as MCAP files. */
public final class DemoRecording {
    public static final String FRONT_CAMERA = "observation.images.front";
    public static final String WRIST_CAMERA = "observation.images.wrist";
    public static final String STATE = "observation.state";
    public static final String ACTION = "action";

    static final FrameSize FRAME_SIZE = new FrameSize(288, 384);

    /** Short, so that a shuffled batch decodes few frames that it does not serve. */
    private static final int KEYFRAME_INTERVAL = 2;

    private DemoRecording() {}

    /** Writes the episodes in LeRobot's format into a folder that is empty or absent, using every core. */
    public static void write(Path folder, int episodeCount) throws IOException {
        write(folder, null, episodeCount);
    }

    /** Also writes each episode as an MCAP file into {@code rawFolder}, if that is given. */
    public static void write(Path folder, @Nullable Path rawFolder, int episodeCount) throws IOException {
        write(new LeRobotFolder(folder, FRAME_SIZE), rawFolder, episodeCount);
    }

    /** Writes one episode with the smallest pictures that a video can have. */
    static void writeTiny(Path folder) throws IOException {
        write(new LeRobotFolder(folder, new FrameSize(16, 16)), null, 1);
    }

    private static void write(LeRobotFolder files, @Nullable Path rawFolder, int episodeCount) throws IOException {
        List<Episode> episodes =
                IntStream.range(0, episodeCount).mapToObj(Episode::new).toList();
        IntStream.range(0, episodeCount)
                .parallel()
                .forEach(number -> film(episodes.get(number), number, files, rawFolder));
        files.writeTables(episodes);
    }

    private static void film(Episode episode, int number, LeRobotFolder files, @Nullable Path rawFolder) {
        FrameSize size = files.frameSize();
        try (VideoEncoder front = encoder(files.video(FRONT_CAMERA, number), size);
                VideoEncoder wrist = encoder(files.video(WRIST_CAMERA, number), size);
                RawTake raw = rawFolder == null ? null : new RawTake(rawFolder, episode, number)) {
            byte[] wristPicture = {};
            for (int frame = 0; frame < episode.steps().size(); frame++) {
                Episode.Step step = episode.steps().get(frame);
                List<Solid> solids = new ArrayList<>(episode.solids(step));
                Shadows shadows = new Shadows(solids);
                solids.addAll(Workcell.ROOM);
                byte[] frontPicture =
                        Faults.exposed(number, Picture.draw(solids, shadows, Workcell.FRONT_CAMERA, size));
                front.write(frontPicture);
                if (!Faults.wristIsFrozen(number, frame)) {
                    wristPicture = Picture.draw(solids, shadows, new Arm(step.state()).wristCamera(), size);
                }
                wrist.write(wristPicture);
                if (raw != null) {
                    raw.record(frame, frontPicture, wristPicture);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static VideoEncoder encoder(Path file, FrameSize size) throws IOException {
        Files.createDirectories(file.getParent());
        return new VideoEncoder(file, size, Episode.FPS, VideoCodec.H264, KEYFRAME_INTERVAL);
    }
}
