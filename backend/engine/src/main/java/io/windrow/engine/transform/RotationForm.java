package io.windrow.engine.transform;

import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;
import org.jspecify.annotations.Nullable;

/** The ways to write a rotation as numbers. StrictMath makes the results the same on every machine. */
public enum RotationForm {
    EULER_XYZ("roll pitch yaw"),
    ROTVEC("rx ry rz"),
    QUAT_XYZW("qx qy qz qw"),
    QUAT_WXYZ("qw qx qy qz"),
    ROT6D("r00 r01 r02 r10 r11 r12");

    private static final double SHORTEST = 1e-9;
    private static final double GIMBAL_LOCK = 1e-7;

    private final String names;

    RotationForm(String names) {
        this.names = names;
    }

    List<String> names() {
        return List.of(names.split(" ", -1));
    }

    /** Null if the numbers are no rotation, as with a quaternion of length 0. A NaN among them gives NaNs. */
    @Nullable
    Quaternion read(double[] v) {
        return switch (this) {
            case EULER_XYZ ->
                Quaternion.about(0, 0, v[2]).after(Quaternion.about(0, v[1], 0)).after(Quaternion.about(v[0], 0, 0));
            case ROTVEC -> Quaternion.about(v[0], v[1], v[2]);
            case QUAT_XYZW -> unit(v[0], v[1], v[2], v[3]);
            case QUAT_WXYZ -> unit(v[1], v[2], v[3], v[0]);
            case ROT6D -> ofRows(new Vector3D(v[0], v[1], v[2]), new Vector3D(v[3], v[4], v[5]));
        };
    }

    double[] write(Quaternion rotation) {
        Quaternion q = rotation.withPositiveW();
        return switch (this) {
            case EULER_XYZ -> euler(q);
            case ROTVEC -> {
                double sine = Math.sqrt(q.x() * q.x() + q.y() * q.y() + q.z() * q.z());
                double scale = sine == 0 ? 2 : 2 * StrictMath.atan2(sine, q.w()) / sine;
                yield new double[] {scale * q.x(), scale * q.y(), scale * q.z()};
            }
            case QUAT_XYZW -> new double[] {q.x(), q.y(), q.z(), q.w()};
            case QUAT_WXYZ -> new double[] {q.w(), q.x(), q.y(), q.z()};
            case ROT6D ->
                ArrayUtils.addAll(q.inverse().turn(1, 0, 0), q.inverse().turn(0, 1, 0));
        };
    }

    private static @Nullable Quaternion unit(double x, double y, double z, double w) {
        double length = Math.sqrt(x * x + y * y + z * z + w * w);
        return length < SHORTEST ? null : new Quaternion(x / length, y / length, z / length, w / length);
    }

    /** The rows are first made square to each other, since a policy's output never quite is. */
    private static @Nullable Quaternion ofRows(Vector3D first, Vector3D second) {
        Vector3D third = first.crossProduct(second);
        if (first.getNorm() < SHORTEST || third.getNorm() < SHORTEST * first.getNorm()) {
            return null;
        }
        Vector3D a = first.normalize();
        Vector3D c = third.normalize();
        Vector3D b = c.crossProduct(a);
        // Each row here is the quaternion times one of its own components. The largest multiple is the most exact.
        double[][] multiples = {
            {1 + a.getX() - b.getY() - c.getZ(), a.getY() + b.getX(), a.getZ() + c.getX(), c.getY() - b.getZ()},
            {a.getY() + b.getX(), 1 - a.getX() + b.getY() - c.getZ(), b.getZ() + c.getY(), a.getZ() - c.getX()},
            {a.getZ() + c.getX(), b.getZ() + c.getY(), 1 - a.getX() - b.getY() + c.getZ(), b.getX() - a.getY()},
            {c.getY() - b.getZ(), a.getZ() - c.getX(), b.getX() - a.getY(), 1 + a.getX() + b.getY() + c.getZ()}
        };
        int best = 0;
        for (int row = 1; row < multiples.length; row++) {
            best = multiples[row][row] > multiples[best][best] ? row : best;
        }
        return QUAT_XYZW.read(multiples[best]);
    }

    /** Bernardes and Viollet's method. With a pitch of a quarter turn, roll and yaw do the same, and yaw is then 0. */
    private static double[] euler(Quaternion q) {
        double tilt = 2
                * StrictMath.atan2(
                        StrictMath.hypot(q.w() + q.y(), q.z() - q.x()), StrictMath.hypot(q.w() - q.y(), q.z() + q.x()));
        double sum = StrictMath.atan2(q.z() + q.x(), q.w() - q.y());
        double difference = StrictMath.atan2(q.z() - q.x(), q.w() + q.y());
        if (tilt < GIMBAL_LOCK) {
            difference = -sum;
        } else if (tilt > Math.PI - GIMBAL_LOCK) {
            sum = -difference;
        }
        return new double[] {
            Math.IEEEremainder(sum - difference, 2 * Math.PI),
            tilt - Math.PI / 2,
            Math.IEEEremainder(sum + difference, 2 * Math.PI)
        };
    }
}
