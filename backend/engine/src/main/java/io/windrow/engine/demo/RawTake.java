package io.windrow.engine.demo;

import io.windrow.engine.media.Pictures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One episode as a ROS 2 recorder saves it: topics at their own rates, with the delays and losses of a real robot. */
final class RawTake implements Closeable {
    private static final Instant FIRST_TAKE = Instant.parse("2026-01-05T09:00:00Z");
    private static final int READINGS_IN_A_FRAME = 4;

    private final RosMcap file;
    private final Episode episode;
    private final int number;

    RawTake(Path folder, Episode episode, int number) throws IOException {
        this.file = new RosMcap(Files.createDirectories(folder).resolve("take_" + number + ".mcap"));
        this.episode = episode;
        this.number = number;
        file.text("/task", time(0), Workcell.ITEMS.get(episode.task()).task());
    }

    /** Records all that happens from one frame until the next. */
    void record(int frame, byte[] front, byte[] wrist) throws IOException {
        List<Episode.Step> steps = episode.steps();
        Episode.Step step = steps.get(frame);
        file.jpeg("/front/image_raw/compressed", time(frame) + Faults.FRONT_LATENCY.toNanos(), jpeg(front));
        if (!Faults.wristDropsOut(number, frame)) {
            file.jpeg("/wrist/image_raw/compressed", time(frame), jpeg(wrist));
        }
        file.joints("/joint_commands", time(frame), step.action());
        Joints next = steps.get(Math.min(frame + 1, steps.size() - 1)).state();
        for (int reading = 0; reading < READINGS_IN_A_FRAME; reading++) {
            double share = (double) reading / READINGS_IN_A_FRAME;
            file.joints(
                    "/joint_states",
                    time(frame + share),
                    Faults.recorded(number, frame, step.state().towards(next, share)));
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private long time(double frame) {
        return TimeUnit.SECONDS.toNanos(FIRST_TAKE.getEpochSecond() + 60L * number)
                + Math.round(frame * 1e9 / Episode.FPS);
    }

    private static byte[] jpeg(byte[] rgb) {
        return Pictures.jpeg(ByteBuffer.wrap(rgb), DemoRecording.FRAME_SIZE);
    }
}
