package io.windrow.engine.demo;

/** A place and three perpendicular unit axes. Moves and turns are along and about its own axes. */
record Pose(Vector origin, Vector x, Vector y, Vector z) {
    static final Pose WORLD = new Pose(new Vector(0, 0, 0), Vector.X, Vector.Y, Vector.Z);

    /** A camera's pose: x to the right, y down, z ahead. */
    static Pose looking(Vector from, Vector at, Vector up) {
        Vector ahead = at.minus(from).unit();
        Vector right = ahead.cross(up).unit();
        return new Pose(from, right, ahead.cross(right), ahead);
    }

    Pose at(Vector place) {
        return new Pose(place, x, y, z);
    }

    Pose moved(double alongX, double alongY, double alongZ) {
        return at(point(alongX, alongY, alongZ));
    }

    Pose turnedAboutX(double angle) {
        return new Pose(origin, x, towards(y, z, angle), towards(z, y, -angle));
    }

    Pose turnedAboutY(double angle) {
        return new Pose(origin, towards(x, z, -angle), y, towards(z, x, angle));
    }

    Pose turnedAboutZ(double angle) {
        return new Pose(origin, towards(x, y, angle), towards(y, x, -angle), z);
    }

    Vector point(double alongX, double alongY, double alongZ) {
        return origin.plus(toWorld(new Vector(alongX, alongY, alongZ)));
    }

    Vector toWorld(Vector direction) {
        return x.times(direction.x()).plus(y.times(direction.y())).plus(z.times(direction.z()));
    }

    Vector toLocal(Vector direction) {
        return new Vector(direction.dot(x), direction.dot(y), direction.dot(z));
    }

    Vector localPoint(Vector point) {
        return toLocal(point.minus(origin));
    }

    /** This pose as seen from another. */
    Pose within(Pose other) {
        return new Pose(other.localPoint(origin), other.toLocal(x), other.toLocal(y), other.toLocal(z));
    }

    /** The inverse of {@link #within}. */
    Pose carriedBy(Pose other) {
        return new Pose(other.origin.plus(other.toWorld(origin)), other.toWorld(x), other.toWorld(y), other.toWorld(z));
    }

    private static Vector towards(Vector from, Vector to, double angle) {
        return from.times(Math.cos(angle)).plus(to.times(Math.sin(angle)));
    }
}
