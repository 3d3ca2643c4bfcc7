package io.windrow.engine.demo;

import java.util.ArrayList;
import java.util.List;

/** A five-joint arm with a parallel gripper, posed by its joints alone. Each link runs along its pose's z. */
final class Arm {
    /** Between the fingers of an open gripper, in metres. */
    static final double WIDEST_GAP = 0.075;

    private static final double SHOULDER_HEIGHT = 0.12;
    private static final double UPPER_ARM = 0.23;
    private static final double FOREARM = 0.21;
    private static final double HAND = 0.135;

    private static final Paint SHELL = Paint.of(0xF2F3F5, 0.35);
    private static final Paint MOTOR = Paint.of(0x3A3F47, 0.3);
    private static final Paint ACCENT = Paint.of(0xFF8A24, 0.3);
    private static final Paint METAL = Paint.of(0xB4BAC3, 0.6);

    private final Joints joints;
    private final Pose turret;
    private final Pose shoulder;
    private final Pose elbow;
    private final Pose wrist;
    private final Pose hand;

    Arm(Joints joints) {
        this.joints = joints;
        turret = Pose.WORLD.turnedAboutZ(joints.pan());
        shoulder = turret.moved(0, 0, SHOULDER_HEIGHT).turnedAboutY(joints.lift());
        elbow = shoulder.moved(0, 0, UPPER_ARM).turnedAboutY(joints.elbow());
        wrist = elbow.moved(0, 0, FOREARM).turnedAboutY(joints.wristFlex());
        hand = wrist.turnedAboutZ(joints.wristRoll());
    }

    /** The joints that put the fingertips at a point, with the hand pointing down. */
    static Joints reaching(Vector point, double wristRoll, double gripper) {
        double out = Math.hypot(point.x(), point.y());
        double up = point.z() + HAND - SHOULDER_HEIGHT;
        double elbow = Math.acos(
                (out * out + up * up - UPPER_ARM * UPPER_ARM - FOREARM * FOREARM) / (2 * UPPER_ARM * FOREARM));
        double lift =
                Math.atan2(out, up) - Math.atan2(FOREARM * Math.sin(elbow), UPPER_ARM + FOREARM * Math.cos(elbow));
        return new Joints(point.bearing(), lift, elbow, Math.PI - lift - elbow, wristRoll, gripper);
    }

    /** Between the fingertips. */
    Pose grip() {
        return hand.moved(0, 0, HAND);
    }

    Camera wristCamera() {
        return new Camera(
                Pose.looking(
                        hand.point(-0.062, 0, 0.056),
                        hand.point(0.012, 0, 0.22),
                        hand.x().times(-1)),
                84);
    }

    List<Solid> solids() {
        List<Solid> solids = new ArrayList<>();
        solids.add(Solid.cylinder(Pose.WORLD.moved(0, 0, 0.008), 0.072, 0.016, MOTOR));
        solids.add(Solid.cylinder(turret.moved(0, 0, 0.038), 0.052, 0.044, SHELL));
        solids.add(Solid.cylinder(turret.moved(0, 0, 0.064), 0.053, 0.008, ACCENT));
        solids.add(Solid.cylinder(turret.moved(0, 0, 0.09), 0.04, 0.05, SHELL));
        addJoint(solids, shoulder, 0.042);
        solids.add(Solid.cylinder(shoulder.moved(0, 0, UPPER_ARM / 2), 0.028, UPPER_ARM, SHELL));
        addJoint(solids, elbow, 0.035);
        solids.add(Solid.cylinder(elbow.moved(0, 0, FOREARM / 2), 0.022, FOREARM, SHELL));
        addJoint(solids, wrist, 0.028);
        solids.add(Solid.cylinder(wrist.moved(0, 0, 0.03), 0.021, 0.06, SHELL));
        solids.add(Solid.box(hand.moved(0, 0, 0.068), 0.034, 0.1, 0.022, MOTOR));
        solids.add(Solid.box(hand.moved(-0.044, 0, 0.042), 0.05, 0.026, 0.016, MOTOR));
        for (int side : new int[] {-1, 1}) {
            double face = joints.gripper() * WIDEST_GAP / 2;
            solids.add(Solid.box(hand.moved(0, side * (face + 0.006), 0.11), 0.018, 0.007, 0.066, METAL));
            solids.add(Solid.box(hand.moved(0, side * (face + 0.005), HAND), 0.021, 0.01, 0.026, ACCENT));
        }
        return solids;
    }

    private static void addJoint(List<Solid> solids, Pose joint, double radius) {
        Pose axle = joint.turnedAboutX(Math.PI / 2);
        solids.add(Solid.cylinder(axle, radius, 2.1 * radius, MOTOR));
        solids.add(Solid.cylinder(axle, 0.62 * radius, 2.1 * radius + 0.008, ACCENT));
    }
}
