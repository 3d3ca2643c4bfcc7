package io.windrow.engine.demo;

import java.time.Duration;

/** What goes wrong in the demo's recording, so that the quality checks have something to find. */
final class Faults {
    /** In the raw recording, the front camera's driver stamps each picture this long after it was taken. */
    static final Duration FRONT_LATENCY = Duration.ofMillis(120);

    private static final int DROPOUT_EPISODE = 1;
    private static final int WAITING_EPISODE = 3;
    private static final int GLITCHING_EPISODE = 6;
    private static final int FROZEN_EPISODE = 8;
    private static final int DARK_EPISODE = 10;

    private Faults() {}

    /** The operator is slow to start. */
    static int framesAtRest(int episode) {
        return episode == WAITING_EPISODE ? 32 : 2;
    }

    /** The elbow's encoder gives one wrong reading. */
    static Joints recorded(int episode, long frame, Joints state) {
        return episode == GLITCHING_EPISODE && frame == 40
                ? new Joints(
                        state.pan(),
                        state.lift(),
                        state.elbow() + 1.5,
                        state.wristFlex(),
                        state.wristRoll(),
                        state.gripper())
                : state;
    }

    /** The wrist camera repeats its last picture. */
    static boolean wristIsFrozen(int episode, int frame) {
        return episode == FROZEN_EPISODE && frame > 45 && frame < 75;
    }

    /** In the raw recording, the wrist camera sends nothing for most of a second. */
    static boolean wristDropsOut(int episode, int frame) {
        return episode == DROPOUT_EPISODE && frame >= 40 && frame < 50;
    }

    /** The front camera's exposure is far too short. */
    static byte[] exposed(int episode, byte[] front) {
        for (int i = 0; episode == DARK_EPISODE && i < front.length; i++) {
            front[i] = (byte) (Byte.toUnsignedInt(front[i]) / 5);
        }
        return front;
    }
}
