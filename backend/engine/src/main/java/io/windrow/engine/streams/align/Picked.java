package io.windrow.engine.streams.align;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The messages that give a source's value at a time. The two are the same unless the value is a blend.
 *
 * @param share how far the time is from the earlier message to the later, from 0 to 1
 * @param age the nanoseconds from the time to the further of the two
 */
public record Picked(Track track, int earlier, int later, double share, long age) {
    /** Below this angle two rotations are blended along the straight line, since the arc's formula divides by its sine. */
    private static final double SMALLEST_ANGLE = 1e-6;

    /** A time outside the track takes the message at that end. */
    public static Picked at(long time, Track track, StreamSource.Pick pick) {
        int before = Math.max(0, track.lastAtMost(time));
        int after = track.time(before) >= time ? before : Math.min(before + 1, track.count() - 1);
        long since = Math.abs(time - track.time(before));
        long until = Math.abs(track.time(after) - time);
        return switch (pick) {
            case PREVIOUS -> new Picked(track, before, before, 0, since);
            case NEXT -> new Picked(track, after, after, 0, until);
            case NEAREST -> at(time, track, since <= until ? StreamSource.Pick.PREVIOUS : StreamSource.Pick.NEXT);
            case LINEAR, SLERP ->
                new Picked(
                        track,
                        before,
                        after,
                        before == after ? 0 : (double) since / (double) (since + until),
                        Math.max(since, until));
        };
    }

    /** The linear blend of one of the numbers. */
    public double number(int position) {
        double from = track.number(earlier, position);
        return earlier == later ? from : (1 - share) * from + share * track.number(later, position);
    }

    /** The rotation on the short way between two quaternions. {@code StrictMath} gives the same bits on every machine. */
    double[] rotation() {
        double[] from =
                IntStream.range(0, 4).mapToDouble(i -> track.number(earlier, i)).toArray();
        double[] to =
                IntStream.range(0, 4).mapToDouble(i -> track.number(later, i)).toArray();
        if (earlier == later) {
            return from;
        }
        double fromLength = Math.sqrt(dot(from, from));
        double toLength = Math.sqrt(dot(to, to));
        double cosine = dot(from, to) / (fromLength * toLength);
        double angle = StrictMath.acos(Math.min(1, Math.abs(cosine)));
        DoubleUnaryOperator weight =
                part -> angle < SMALLEST_ANGLE ? part : StrictMath.sin(part * angle) / StrictMath.sin(angle);
        double fromWeight = weight.applyAsDouble(1 - share) / fromLength;
        double toWeight = (cosine < 0 ? -1 : 1) * weight.applyAsDouble(share) / toLength;
        return IntStream.range(0, 4)
                .mapToDouble(i -> fromWeight * from[i] + toWeight * to[i])
                .toArray();
    }

    private static double dot(double[] left, double[] right) {
        return left[0] * right[0] + left[1] * right[1] + left[2] * right[2] + left[3] * right[3];
    }
}
