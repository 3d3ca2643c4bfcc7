package io.windrow.engine.streams;

import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.streams.align.Feed;
import io.windrow.engine.streams.align.Picked;
import io.windrow.engine.streams.align.StreamSource;
import io.windrow.engine.streams.align.Track;
import io.windrow.engine.streams.align.Tracks;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.streams.catalog.Span;
import io.windrow.engine.table.TableSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How much a camera's picture changes from each frame to the next, and how far a signal moves in the same times. */
final class Motions {
    private static final int MOST_FRAMES = 3000;
    private static final int MOST_FRAMES_OF_A_RECORDING = 1000;
    private static final int MOST_RECORDINGS = 50;
    private static final int FRAMES_AT_ONCE = 200;
    private static final int MOST_NUMBERS = 12;
    private static final FrameSize SMALL = new FrameSize(48, 64);
    /** A step this many times longer than usual spans a dropout, and says little. */
    private static final double LONGEST_STEP = 2.5;

    private final List<FrameStep> steps = new ArrayList<>();
    private List<Integer> moving = List.of();

    /** Two frames that follow each other, by the camera's times. */
    record FrameStep(Track signal, Span times, double change) {}

    private Motions() {}

    static Motions of(
            TableSnapshot table, Feed camera, Feed signal, Tracks tracks, FrameReader frames, Progress progress) {
        Motions motions = new Motions();
        PixelSettings small = new PixelSettings(
                        null,
                        SMALL,
                        Objects.requireNonNull(camera.camera()).storage().depth())
                .inColours();
        List<Recordings.Recorded> recordings = Recordings.of(table).all().stream()
                .filter(each -> Stream.of(camera, signal)
                        .allMatch(feed -> each.summary().decoded(feed.topic()).isPresent()))
                .limit(MOST_RECORDINGS)
                .toList();
        for (Recordings.Recorded recording : recordings) {
            if (motions.steps.size() < MOST_FRAMES) {
                tracks.load(List.of(recording), progress);
                motions.add(
                        tracks.of(camera, recording),
                        tracks.of(signal, recording),
                        reference -> new FrameRequest(
                                table.blobs().frame(table.blobs().restore(reference)), small),
                        frames,
                        progress);
            }
        }
        motions.chooseNumbers(signal.labels().size());
        return motions;
    }

    List<FrameStep> steps() {
        return steps;
    }

    /** The signal's numbers that move the most. */
    int numbers() {
        return moving.size();
    }

    /** How far each of those moves during a step, if the camera is this many nanoseconds late. */
    double[] travel(FrameStep step, long latency) {
        return travel(step, latency, moving);
    }

    private static double[] travel(FrameStep step, long latency, List<Integer> positions) {
        Picked from = Picked.at(step.times().first() - latency, step.signal(), StreamSource.Pick.LINEAR);
        Picked to = Picked.at(step.times().last() - latency, step.signal(), StreamSource.Pick.LINEAR);
        double[] travel = new double[positions.size()];
        for (int i = 0; i < travel.length; i++) {
            double distance = Math.abs(to.number(positions.get(i)) - from.number(positions.get(i)));
            travel[i] = Double.isFinite(distance) ? distance : 0;
        }
        return travel;
    }

    /** Takes frames from the middle of the time that both have, since a robot often stands still at the ends. */
    private void add(
            Track camera,
            Track signal,
            Function<byte[], FrameRequest> requestOf,
            FrameReader frames,
            Progress progress) {
        if (camera.count() < 2 || signal.count() < 2) {
            return;
        }
        int first = camera.lastAtMost(signal.span().first()) + 1;
        int end = camera.lastAtMost(signal.span().last()) + 1;
        first += Math.max(0, end - first - MOST_FRAMES_OF_A_RECORDING) / 2;
        end = Math.min(end, first + MOST_FRAMES_OF_A_RECORDING);
        double longest = LONGEST_STEP * camera.span().seconds() / (camera.count() - 1);
        byte[] before = {};
        for (int frame = first; frame < end; ) {
            progress.checkCancelled();
            progress.report(steps.size(), MOST_FRAMES, "frames");
            List<FrameRequest> requests = IntStream.range(frame, Math.min(end, frame + FRAMES_AT_ONCE))
                    .mapToObj(camera::value)
                    .map(requestOf)
                    .toList();
            for (byte[] picture : frames.inspectAll(requests, Pictures::bytes, fault -> new byte[0])) {
                if (before.length > 0 && picture.length > 0) {
                    Span times = new Span(camera.time(frame - 1), camera.time(frame));
                    if (times.seconds() <= longest) {
                        steps.add(new FrameStep(signal, times, change(before, picture)));
                    }
                }
                before = picture;
                frame++;
            }
        }
    }

    private static double change(byte[] before, byte[] after) {
        long sum = 0;
        for (int i = 0; i < before.length; i++) {
            sum += Math.abs(Byte.toUnsignedInt(before[i]) - Byte.toUnsignedInt(after[i]));
        }
        return (double) sum / before.length;
    }

    private void chooseNumbers(int count) {
        List<Integer> all = IntStream.range(0, count).boxed().toList();
        double[] totals = new double[count];
        for (FrameStep step : steps) {
            double[] travel = travel(step, 0, all);
            Arrays.setAll(totals, i -> totals[i] + travel[i]);
        }
        moving = all.stream()
                .filter(position -> totals[position] > 0)
                .sorted(Comparator.comparingDouble(position -> -totals[position]))
                .limit(MOST_NUMBERS)
                .toList();
    }
}
