package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group's values in memory. A very long group comes as several stretches.
 *
 * @param group the stretch's own first order value and length, under the group's key
 * @param time empty if the version has no timestamps
 * @param cameras each frame's measures; null where a row has no frame
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Episode(
        Group group,
        boolean whole,
        double[] time,
        List<Signal> signals,
        Map<String, List<@Nullable FrameMeasures>> cameras) {
    int rows() {
        return (int) group.rows();
    }

    /** The signals that show the robot's motion: its sensors, or its commands if it has no sensors. */
    List<Signal> sensors() {
        List<Signal> sensors =
                signals.stream().filter(signal -> !signal.isCommand()).toList();
        return sensors.isEmpty() ? signals : sensors;
    }
}
