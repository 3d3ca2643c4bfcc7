package io.windrow.engine.transform;

/** A rotation, as a quaternion of length 1. */
record Quaternion(double x, double y, double z, double w) {
    static final Quaternion IDENTITY = new Quaternion(0, 0, 0, 1);

    static Quaternion about(double x, double y, double z) {
        double angle = Math.sqrt(x * x + y * y + z * z);
        double scale = angle == 0 ? 0.5 : StrictMath.sin(angle / 2) / angle;
        return new Quaternion(scale * x, scale * y, scale * z, StrictMath.cos(angle / 2));
    }

    /** The rotation by the other one and then by this. */
    Quaternion after(Quaternion other) {
        return new Quaternion(
                w * other.x + x * other.w + y * other.z - z * other.y,
                w * other.y - x * other.z + y * other.w + z * other.x,
                w * other.z + x * other.y - y * other.x + z * other.w,
                w * other.w - x * other.x - y * other.y - z * other.z);
    }

    Quaternion inverse() {
        return new Quaternion(-x, -y, -z, w);
    }

    double[] turn(double alongX, double alongY, double alongZ) {
        Quaternion turned = after(new Quaternion(alongX, alongY, alongZ, 0)).after(inverse());
        return new double[] {turned.x, turned.y, turned.z};
    }

    /** A quaternion and its negative are the same rotation. */
    Quaternion withPositiveW() {
        return w < 0 ? new Quaternion(-x, -y, -z, -w) : this;
    }
}
