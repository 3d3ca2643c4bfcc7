package io.windrow.engine.demo;

import java.util.List;

/**
 * The arm's state, or an action: the state that it is told to reach. Angles are in radians, and
 * all are 0 when the arm points straight up.
 *
 * @param gripper from 0, closed, to 1, open
 */
record Joints(double pan, double lift, double elbow, double wristFlex, double wristRoll, double gripper) {
    static final List<String> NAMES =
            List.of("shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper");

    /** In the order of {@link #NAMES}. */
    double[] values() {
        return new double[] {pan, lift, elbow, wristFlex, wristRoll, gripper};
    }

    /** The joints at this share of the way from these to the other. */
    Joints towards(Joints other, double share) {
        double[] mixed = values();
        double[] goal = other.values();
        for (int i = 0; i < mixed.length; i++) {
            mixed[i] += share * (goal[i] - mixed[i]);
        }
        return new Joints(mixed[0], mixed[1], mixed[2], mixed[3], mixed[4], mixed[5]);
    }

    Joints withGripper(double opening) {
        return new Joints(pan, lift, elbow, wristFlex, wristRoll, opening);
    }
}
