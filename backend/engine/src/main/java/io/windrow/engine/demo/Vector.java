package io.windrow.engine.demo;

/** A point or a direction, in metres. The arm's base is the origin, and z points up. */
record Vector(double x, double y, double z) {
    static final Vector X = new Vector(1, 0, 0);
    static final Vector Y = new Vector(0, 1, 0);
    static final Vector Z = new Vector(0, 0, 1);

    static Vector polar(double radius, double angle, double height) {
        return new Vector(radius * Math.cos(angle), radius * Math.sin(angle), height);
    }

    Vector plus(Vector other) {
        return new Vector(x + other.x, y + other.y, z + other.z);
    }

    Vector minus(Vector other) {
        return new Vector(x - other.x, y - other.y, z - other.z);
    }

    Vector times(double factor) {
        return new Vector(x * factor, y * factor, z * factor);
    }

    double dot(Vector other) {
        return x * other.x + y * other.y + z * other.z;
    }

    Vector cross(Vector other) {
        return new Vector(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    double length() {
        return Math.sqrt(dot(this));
    }

    Vector unit() {
        return times(1 / length());
    }

    Vector atHeight(double height) {
        return new Vector(x, y, height);
    }

    double bearing() {
        return Math.atan2(y, x);
    }
}
